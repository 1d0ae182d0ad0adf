import { methodUrl } from '../endpoint';

const PROBE_TIMEOUT_MS = 2000;

/** VS Code for the Web runs each workspace's extensions on a subdomain of its own. */
const PER_WORKSPACE = /^(https:\/\/v--)[a-z\d]+(\..+)$/;

/** How to make Ollama accept this worker, whose origin need not be the one in the address bar. */
export function originsFix(origin: string = globalThis.origin): string {
  const wildcard = PER_WORKSPACE.test(origin) && origin.replace(PER_WORKSPACE, '$1*$2');
  return [
    `Add ${origin} to OLLAMA_ORIGINS, then quit Ollama and start it again.`,
    `In a terminal:\nOLLAMA_ORIGINS="${origin}" ollama serve`,
    `For the macOS app:\nlaunchctl setenv OLLAMA_ORIGINS "${origin}"`,
    `For the Windows app:\nsetx OLLAMA_ORIGINS "${origin}"`,
    `For the Linux service, run sudo systemctl edit ollama, and add:\n[Service]\nEnvironment="OLLAMA_ORIGINS=${origin}"`,
    wildcard &&
      `This origin changes with the workspace. ${wildcard} covers them all, but also admits every other extension that runs there.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** A browser hides a refusal, but a request whose answer is not to be read still shows that a server is there. */
export async function refusesOrigin(endpoint: string, signal: AbortSignal): Promise<boolean> {
  const answers = (mode: RequestMode) =>
    fetch(methodUrl(endpoint, '/api/version'), {
      mode,
      credentials: 'omit',
      cache: 'no-store',
      signal: AbortSignal.any([signal, AbortSignal.timeout(PROBE_TIMEOUT_MS)]),
    }).then(
      () => true,
      () => false,
    );
  return (await answers('no-cors')) && !(await answers('cors'));
}
