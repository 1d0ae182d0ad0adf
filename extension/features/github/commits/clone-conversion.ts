import type { Git } from '../checkouts/clone';

const CR = 13;
const LF = 10;
/** Each makes the file in a clone differ from the one in the repository, in a way that only Git can reverse. */
const REWRITING = ['filter', 'working-tree-encoding', 'ident'];

/** The bytes that `git add` would store for a file. `stored` is what the repository has now. */
export type Conversion = (path: string, bytes: Uint8Array, stored?: Uint8Array) => Uint8Array;

/** `paths` are relative to the folder that Git runs in. */
export async function conversionIn(git: Git, paths: string[]): Promise<Conversion> {
  const [listed, setting] = await Promise.all([
    git.output(['check-attr', '-z', 'text', 'eol', ...REWRITING, '--', ...paths]),
    git.output(['config', '--type=bool-or-str', '--default=false', '--get', 'core.autocrlf']),
  ]);
  const attributes = new Map<string, string>();
  for (const [, path, name, value = ''] of listed.matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)) {
    if (value !== 'unspecified') attributes.set(`${name} ${path}`, value);
  }

  return (path, bytes, stored) => {
    const attribute = (name: string) => attributes.get(`${name} ${path}`);
    const rewriting = REWRITING.find((name) => (attribute(name) ?? 'unset') !== 'unset');
    if (rewriting) {
      throw new Error(
        `${path} has the Git attribute ${rewriting}, so Git stores other bytes than the file’s. Commit it with Git.`,
      );
    }
    const text = attribute('text') ?? (attribute('eol') ? 'set' : setting.trim() === 'false' ? 'unset' : 'auto');
    const isText = text === 'auto' ? looksLikeText(bytes) && !stored?.some(startsCrlf) : text !== 'unset';
    return isText ? bytes.filter((byte, index) => !startsCrlf(byte, index, bytes)) : bytes;
  };
}

/** Some file systems have no executable bit, and some show it on every file. */
export async function trustsModes(git: Git): Promise<boolean> {
  return (await git.output(['config', '--type=bool', '--default=true', '--get', 'core.fileMode'])).trim() === 'true';
}

function startsCrlf(byte: number, index: number, bytes: Uint8Array): boolean {
  return byte === CR && bytes[index + 1] === LF;
}

/** As Git judges it: no NUL, no lone CR, and few control characters. */
function looksLikeText(bytes: Uint8Array): boolean {
  let controls = 0;
  for (const [index, byte] of bytes.entries()) {
    if (byte === 0 || (byte === CR && bytes[index + 1] !== LF)) return false;
    if (byte === 127 || (byte < 32 && ![8, 9, LF, 12, CR, 27].includes(byte))) controls++;
  }
  return controls <= (bytes.length - controls) >> 7;
}
