import type { Element, ElementContent, Root } from 'hast';

export interface FileReference {
  path: string;
  line?: number;
}

const PATH_CHARACTER = String.raw`[\p{L}\p{N}_.@~$+\-/\\]`;
/** A whole name in brackets, as in `app/[id]/page.tsx` and `app/(auth)/page.tsx`. */
const ROUTE = String.raw`(?<=/)(?:\[{1,2}[\w.-]+\]{1,2}|\([\w.-]+\))`;
const FILE = String.raw`(?:[A-Za-z]:[/\\]|\d+:)?(?:${PATH_CHARACTER}|${ROUTE})*(?:\.[A-Za-z]\w*|Makefile|Dockerfile)`;
const IN_TEXT = new RegExp(
  String.raw`(?<!${PATH_CHARACTER}|[\])](?=/))(${FILE}:[1-9]\d{0,8}(?:[:\-–]\d+)?)(?![\w/])`,
  'u',
);
/** `example.com:8080` is a server, not a line. */
const SERVER = /^\w[\w.@-]*\.(?:com|org|net|io|dev|ai|local|internal):/;
const SPACED_PATH = /^(?=.* )(?:\w[\w .-]*\/)+\w[\w .-]*\.[A-Za-z]\w*:[1-9]\d{0,8}$/;
const LINE_SUFFIX = /(?::|#L)([1-9]\d{0,8})(?:[:\-–C]L?\d+)*$/;
const PROTOCOL_OR_SHARE = /^(?:[A-Za-z][\w+.-]+:|[/\\]{2})/;

/** The file that a link's address names, such as `src/app.ts:12` or `src/app.ts#L12`. Undefined for anything else. */
export function fileReferenceOf(address: string): FileReference | undefined {
  const decoded = decode(address).trim();
  const suffix = LINE_SUFFIX.exec(decoded);
  const path = decoded.slice(0, suffix?.index).replace(/#.*/s, '');
  // Without a dot or a slash, `tel:123` would pass for a file and a line.
  const isPath = /[./\\]|file$/.test(path) || !suffix;
  if (path === '' || !isPath || PROTOCOL_OR_SHARE.test(path)) return undefined;
  return { path, line: suffix ? Number(suffix[1]) : undefined };
}

function decode(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

export function mayNameFile(text: string): boolean {
  return /:\d/.test(text);
}

/** Turns each `path:line` in text and inline code into a link. */
export function linkFileReferences(parent: Root | Element): void {
  parent.children = (parent.children as ElementContent[]).flatMap((child) => {
    if (child.type === 'text') return splitAtReferences(child.value);
    const whole = spacedReferenceIn(child);
    if (whole) return [{ ...child, children: [linkTo(whole)] }];
    if (child.type === 'element' && child.tagName !== 'a') linkFileReferences(child);
    return [child];
  });
}

/** In inline code, `my docs/a.md:3` is one path. Only a folder with a space is taken for one, since `cat a.md:3` is not. */
function spacedReferenceIn(node: ElementContent): string | undefined {
  const [text, more] = node.type === 'element' && node.tagName === 'code' ? node.children : [];
  return text?.type === 'text' && !more && SPACED_PATH.test(text.value) ? text.value : undefined;
}

function linkTo(value: string): Element {
  return { type: 'element', tagName: 'a', properties: { href: value }, children: [{ type: 'text', value }] };
}

function splitAtReferences(text: string): ElementContent[] {
  // Splitting on a pattern with one group leaves its matches at the odd positions.
  const pieces = mayNameFile(text) ? text.split(IN_TEXT) : [text];
  return pieces.map((value, position) =>
    position % 2 === 1 && !SERVER.test(value) ? linkTo(value) : { type: 'text', value },
  );
}
