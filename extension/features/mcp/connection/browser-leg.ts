import { unlessAborted } from '../../../core/abort';
import type { Browser, Callback } from '../../../core/sign-in-browser';
import { oneLine } from '../../../core/text';
import { NeedsCredential } from './port';

/** The protocol allows only a web address to come back to, so the editor's own scheme is the last resort. */
export async function openCallback({ callbacks }: Browser, path: string): Promise<Callback> {
  for (const open of callbacks) {
    const callback = await open(path);
    if (/^https?:/.test(callback.url) || open === callbacks.at(-1)) return callback;
    callback.close();
  }
  throw new Error('This window has no address for a browser to come back to.');
}

/** Sends the user to `page`, and gives the code that they come back with. */
export async function fetchCode(page: URL, browser: Browser, callback: Callback, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  if (!(await unlessAborted(browser.open(page.href), signal))) {
    throw new NeedsCredential('The sign-in page was not opened.', 'sign-in');
  }
  const answer = await unlessAborted(callback.visited, signal);
  if (answer.get('state') !== page.searchParams.get('state')) {
    throw new NeedsCredential('The browser came back with the answer to another sign-in. Sign in again.', 'sign-in');
  }
  // VS Code decodes a query before it hands it over, which turns a code's plus signs into spaces here.
  const code = answer.get('code')?.replaceAll(' ', '+');
  if (code) return code;
  const reason = answer.get('error_description') ?? answer.get('error') ?? 'it gave no code';
  throw new NeedsCredential(`The server did not sign you in: ${oneLine(reason, 200)}`, 'sign-in');
}
