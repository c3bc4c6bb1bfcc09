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

/**
 * parse5 adds to a text, name or value one character at a time. This adds at once each run of characters that it
 * would only have added, and leaves it all the others.
 */
class RunTokenizer extends Tokenizer {
  /** The run that starts with the character just read, or nothing. */
  private take(first: number, run: Uint8Array): string {
    const { html, pos } = this.preprocessor;
    if (html.charCodeAt(pos) !== first) return '';
    let end = pos;
    while (end < html.length && run[Math.min(html.charCodeAt(end), ASCII)]) end++;
    if (end > pos) this.preprocessor.pos = end - 1;
    return html.slice(pos, end);
  }

  private addCharacters(type: Token.CharacterToken['type'], characters: string): boolean {
    if (characters) this._appendCharToCurrentCharacterToken(type, characters);
    return characters !== '';
  }

  protected override _stateData(code: number): void {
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
