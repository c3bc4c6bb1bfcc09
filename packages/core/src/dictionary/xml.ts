import { Parser } from 'htmlparser2';
import { InputError } from '../errors.ts';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
  /** File and line, as `words.xml:12`. */
  place: string;
  /** The name of the `<field>` that it is, or stands in. */
  field?: string;
}

export const faultAt = ({ place, field }: XmlElement, message: string): InputError =>
  new InputError(`${place}: ${message}${field ? ` (field ${field})` : ''}`);

/** The root element of an XML file. htmlparser2 would repair unbalanced tags; here they are errors. */
export function parseXml(xml: string, sourceName: string): XmlElement {
  const top: XmlElement = { name: '', attributes: {}, children: [], text: '', place: `${sourceName}:1` };
  const open = [top];
  let [line, counted] = [1, 0];
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        for (; counted < parser.startIndex; counted++) if (xml[counted] === '\n') line++;
        const field = name === 'field' ? attributes.name : open.at(-1)?.field;
        const element = { name, attributes, children: [], text: '', place: `${sourceName}:${line}`, field };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext(text) {
        (open.at(-1) ?? top).text += text;
      },
      onclosetag(name, isImplied) {
        const element = open.pop() ?? top;
        const closesItself = xml.startsWith('/>', parser.endIndex - 1);
        if (isImplied && !closesItself) throw faultAt(element, `<${name}> is never closed; add </${name}>`);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  const [root, second] = top.children;
  if (!root) throw faultAt(top, 'there is no XML here; a dictionary starts with <dictionary name="…">');
  if (second) throw faultAt(second, `<${second.name}> stands outside <${root.name}>; move it inside`);
  return root;
}
