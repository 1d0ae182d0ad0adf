import { createScanner, getNodeValue, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';

/** What a web page or a word processor puts in place of a space. VS Code reads these as spaces in its own files. */
const ODD_SPACES = /[\u00A0\u2000-\u200B\u202F\u3000\uFEFF]/g;

/** JSON as people write it, with comments and trailing commas. Undefined when empty. Throws an error for the user. */
export function parseJsonc(written: string, deepest: number = 16): unknown {
  const text = withPlainSpaces(written);
  assertShallow(text, deepest);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    const line = text.slice(0, first.offset).split('\n').length;
    const advice = /^['‘’“”„]/.test(text.slice(first.offset)) ? ' Use straight double quotes.' : '';
    throw new Error(`Line ${line} is not valid JSON: ${cause.toLowerCase()}.${advice}`);
  }
  return tree && getNodeValue(tree);
}

/** Strings keep theirs. */
function withPlainSpaces(text: string): string {
  const plain = text.replace(ODD_SPACES, ' ');
  if (plain === text) return text;
  const scanner = createScanner(plain);
  const tokens: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    tokens.push((text[start] === '"' ? text : plain).slice(start, start + scanner.getTokenLength()));
  }
  return tokens.join('');
}

/** The parser recurses, and goes past a bracket that closes nothing. */
function assertShallow(text: string, deepest: number): void {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = text[scanner.getTokenOffset()];
    if (start === '{' || start === '[') open.push(start === '{' ? '}' : ']');
    else if (start === open.at(-1)) open.pop();
    if (open.length > deepest) throw new Error(`It is nested more than ${deepest} levels deep.`);
  }
}
