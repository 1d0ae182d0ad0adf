import { createScanner, getNodeValue, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';

const DEEPEST = 16;

/** JSON as people write it, with comments and trailing commas. Undefined when empty. Throws an error for the user. */
export function parseJsonc(text: string): unknown {
  assertShallow(text);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, ' $&');
    const line = text.slice(0, first.offset).split('\n').length;
    throw new Error(`Line ${line} is not valid JSON: ${cause.toLowerCase()}.`);
  }
  return tree && getNodeValue(tree);
}

/** The parser recurses, and goes past a bracket that closes nothing. */
function assertShallow(text: string): void {
  const scanner = createScanner(text, true);
  const open: string[] = [];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = text[scanner.getTokenOffset()];
    if (start === '{' || start === '[') open.push(start === '{' ? '}' : ']');
    else if (start === open.at(-1)) open.pop();
    if (open.length > DEEPEST) throw new Error(`It is nested more than ${DEEPEST} levels deep.`);
  }
}
