import { readFileSync } from 'node:fs';

const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

/** Most commands use these. Loading their hundreds of files one by one would take longer than a short command does. */
const BUNDLED = /^(?:cheerio|domhandler|encoding-sniffer|entities|htmlparser2|iconv-lite|parse5.*|undici|zod)$/;

/** cheerio imports an HTTP client for `fromURL`, which nothing here calls. */
const withoutCheeriosClient = {
  name: "without cheerio's client",
  setup(bundler) {
    bundler.onResolve({ filter: /^undici$/ }, ({ importer }) =>
      importer.includes('cheerio') ? { path: 'undici', external: true, sideEffects: false } : undefined,
    );
  },
};

const COMPILED_ENUM = /var (\w+);\n\(function \(\1\) \{\n([^]*?)\}\)\(\1 \|\| \(\1 = \{\}\)\);/g;
const ENUM_MEMBER = /\["(\w+)"\] = (-?\d+|"[^"]*")/g;

/**
 * parse5 ships its TypeScript enums as objects, so its switches look up case after case for every character.
 * Given as enums again, esbuild writes their values in, which takes a fifth off a parse.
 */
const withParse5sEnums = {
  name: "with parse5's enums",
  setup(bundler) {
    const asEnum = (_, name, body) =>
      `enum ${name} { ${[...body.matchAll(ENUM_MEMBER)].map(([, member, value]) => `${member} = ${value}`).join()} }`;
    bundler.onLoad({ filter: /[\\/]parse5[\\/]dist[\\/].*\.js$/ }, ({ path }) => ({
      loader: 'ts',
      contents: readFileSync(path, 'utf8').replace(COMPILED_ENUM, asEnum),
    }));
  },
};

/** esbuild's options for the code that is shipped. */
export const BUNDLING = {
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Node 20 lacks a few new scripts, for which esbuild would build every pattern with a \p anew at each use.
  supported: { 'regexp-unicode-property-escapes': true },
  charset: 'utf8',
  external: Object.keys(dependencies).filter((name) => !BUNDLED.test(name)),
  plugins: [withoutCheeriosClient, withParse5sEnums],
  // For the CommonJS among them.
  banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
  logLevel: 'warning',
};
