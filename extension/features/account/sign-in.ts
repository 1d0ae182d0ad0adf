import { toBase64 } from '../../../shared/base64';
import { unlessAborted } from '../../core/abort';
import { oneLine } from '../../core/text';
import type { Credential } from '../../providers/credential';
import type { Flow } from './gateway';
import type { Browser, Callback } from '../../core/sign-in-browser';

/** Takes the user through one flow. Undefined when they decline to open the browser. */
export async function signInWith(flow: Flow, browser: Browser, signal: AbortSignal): Promise<Credential | undefined> {
  const [state, verifier] = [randomText(), randomText()];
  const challenge = base64Url(
    new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier))),
  );
  // The state is in the path, so it comes back even from a server that echoes none.
  const callback = await openCallback(flow, browser, `/signed-in/${state}`);
  try {
    const started = await flow.start({ callbackUrl: callback.url, state, challenge }, signal);
    signal.throwIfAborted();
    if (!(await unlessAborted(browser.open(started.url), signal))) return undefined;
    const answer = await unlessAborted(callback.visited, signal);
    if (started.echoesState && answer.get('state') !== state) {
      throw new Error('The browser came back with the answer to another sign-in. Sign in again.');
    }
    // VS Code decodes a query before it hands it over, which turns a code's plus signs into spaces here.
    const code = answer.get('code')?.replaceAll(' ', '+');
    if (code) return await started.redeem(code, verifier);
    const reason = answer.get('error_description') ?? answer.get('error') ?? 'it gave no code';
    throw new Error(`The server did not sign you in: ${oneLine(reason, 200)}`);
  } finally {
    callback.close();
  }
}

async function openCallback(flow: Flow, { callbacks }: Browser, path: string): Promise<Callback> {
  for (const open of callbacks) {
    const callback = await open(path);
    if (flow.accepts(callback.url)) return callback;
    callback.close();
  }
  throw new Error(
    'This server signs in only through an address on your own machine, and this window has none. Set a key instead.',
  );
}

function randomText(): string {
  return base64Url(crypto.getRandomValues(new Uint8Array(32)));
}

function base64Url(bytes: Uint8Array): string {
  return toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}
