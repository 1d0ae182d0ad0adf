import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { CodePage } from './command-output';
import { windowsProgram } from '../../node/windows-program';

let found: Promise<CodePage | undefined> | undefined;

/** What this machine's programs print in when it is not UTF-8. */
export function systemCodePage(): Promise<CodePage | undefined> {
  return (found ??= systemEncoding().then(codePageNamed, () => undefined));
}

export async function codePageNamed(name: string | undefined): Promise<CodePage | undefined> {
  if (!name || /^(utf-?8|cp65001)$/i.test(name)) return undefined;
  const { default: iconv } = await import('iconv-lite');
  return iconv.encodingExists(name) ? (bytes) => iconv.decode(Buffer.from(bytes), name) : undefined;
}

async function systemEncoding(): Promise<string | undefined> {
  const { LC_ALL, LC_CTYPE, LANG } = process.env;
  if (process.platform !== 'win32') return /\.([\w-]+)/.exec(LC_ALL || LC_CTYPE || LANG || '')?.[1];
  const { stdout } = await promisify(execFile)(windowsProgram('chcp.com'), { windowsHide: true, timeout: 5000 });
  return `cp${/\d+/.exec(stdout)?.[0]}`;
}
