import { Parser, Token, Tokenizer, type TreeAdapterTypeMap } from 'parse5';

const { CHARACTER, WHITESPACE_CHARACTER } = Token.TokenType;
const ASCII = 128;

/** By character code, whether it goes on a run. The last place stands for all beyond ASCII. */
const runOf = (pattern: RegExp) =>
  Uint8Array.from({ length: ASCII + 1 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));

// Line ends are in no run, since parse5 counts and rewrites them.
const TEXT = runOf(/[^<&\s\0]/);
const SPACES = runOf(/[ \t]/);
const NAME = runOf(/[a-z\d:-]/);
const VALUE = runOf(/[^"&\r\n\0]/);
const SOURCE = runOf(/[^<\r\n\0]/);

const [SPACE, QUOTE, SLASH, OPEN, EQUALS, CLOSE] = Buffer.from(' "/<=>');
const SMALL_A = 97;

function endOfRun(html: string, start: number, run: Uint8Array): number {
  let end = start;
  while (end < html.length && run[Math.min(html.charCodeAt(end), ASCII)]) end++;
  return end;
}

const recentNames = Array.from({ length: 512 }, () => '');

/** A name that is spelt anew is hashed anew for every table that it is looked up in. */
function nameIn(html: string, start: number, end: number): string {
  const place = (html.charCodeAt(start) * 67 + html.charCodeAt(end - 1) * 7 + end - start) % recentNames.length;
  const recent = recentNames[place]!;
  if (recent.length === end - start && html.startsWith(recent, start)) return recent;
  return (recentNames[place] = Object.keys({ [html.slice(start, end)]: true })[0]!);
}

/**
 * parse5 adds to a text, name or value one character at a time. This adds at once each run of characters that it
 * would only have added, and leaves it all the others.
 */
class RunTokenizer extends Tokenizer {
  /** The run that starts with the character just read, or nothing. */
  private take(first: number, run: Uint8Array): string {
    const { html, pos } = this.preprocessor;
    if (html.charCodeAt(pos) !== first) return '';
    const end = endOfRun(html, pos, run);
    if (end > pos) this.preprocessor.pos = end - 1;
    return html.slice(pos, end);
  }

  private addCharacters(type: Token.CharacterToken['type'], characters: string): boolean {
    if (characters) this._appendCharToCurrentCharacterToken(type, characters);
    return characters !== '';
  }

  /** Reads at once a tag like `<a href="x">` or `</a>`, whose `<` has just been read. Says whether it was one. */
  private takePlainTag(): boolean {
    const { html, pos } = this.preprocessor;
    const isEnd = html.charCodeAt(pos + 1) === SLASH;
    const start = pos + (isEnd ? 2 : 1);
    let end = endOfRun(html, start, NAME);
    if (end === start || html.charCodeAt(start) < SMALL_A) return false;
    if (isEnd) this._createEndTagToken();
    else this._createStartTagToken();
    const token = this.currentToken as Token.TagToken;
    token.tagName = nameIn(html, start, end);
    while (html.charCodeAt(end) === SPACE) {
      const nameEnd = endOfRun(html, end + 1, NAME);
      if (nameEnd === end + 1 || html.charCodeAt(nameEnd) !== EQUALS || html.charCodeAt(nameEnd + 1) !== QUOTE)
        return false;
      const name = nameIn(html, end + 1, nameEnd);
      end = endOfRun(html, nameEnd + 2, VALUE);
      if (html.charCodeAt(end) !== QUOTE || Token.getTokenAttr(token, name) !== null) return false;
      token.attrs.push({ name, value: html.slice(nameEnd + 2, end++) });
    }
    if (html.charCodeAt(end) !== CLOSE) return false;
    this.preprocessor.pos = end;
    this['emitCurrentTagToken']();
    return true;
  }

  protected override _stateData(code: number): void {
    if (code === OPEN) {
      if (this.options.sourceCodeLocationInfo || !this.takePlainTag()) super._stateData(code);
      return;
    }
    if (this.addCharacters(CHARACTER, this.take(code, TEXT))) return;
    if (!this.addCharacters(WHITESPACE_CHARACTER, this.take(code, SPACES))) super._stateData(code);
  }

  protected override _stateScriptData(code: number): void {
    if (!this.addCharacters(CHARACTER, this.take(code, SOURCE))) super._stateScriptData(code);
  }

  protected override _stateRawtext(code: number): void {
    if (!this.addCharacters(CHARACTER, this.take(code, SOURCE))) super._stateRawtext(code);
  }

  protected override _stateTagName(code: number): void {
    const name = this.take(code, NAME);
    if (name) (this.currentToken as Token.TagToken).tagName += name;
    else super._stateTagName(code);
  }

  protected override _stateAttributeName(code: number): void {
    const name = this.take(code, NAME);
    if (name) this.currentAttr.name += name;
    else super._stateAttributeName(code);
  }

  protected override _stateAttributeValueDoubleQuoted(code: number): void {
    const value = this.take(code, VALUE);
    if (value) this.currentAttr.value += value;
    else super._stateAttributeValueDoubleQuoted(code);
  }
}

/** parse5's parser, which builds the same tree in less time. */
export class RunParser<Tree extends TreeAdapterTypeMap> extends Parser<Tree> {
  override tokenizer = new RunTokenizer(this.options, this);
}
