import type { Finding, HealthAction } from '../../core/health';
import { decodeText } from '../../core/log/storage';
import type { Editor } from './editor';

/** In the order in which VS Code reads them. */
const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY'];
const EXTRA = 'NODE_EXTRA_CA_CERTS';

const open = (name: string): HealthAction => ({ label: 'Open setting', setting: `http.${name}` });

/** Only the settings. Whether the proxy works shows in the check of each server behind it. */
export function checkProxy({ environment, network }: Editor): Finding {
  if (!environment) return { state: 'inapplicable', summary: 'The browser chooses the proxy.' };
  const places = [['http.proxy', network.proxy], ...PROXY_VARIABLES.map((name) => [name, environment[name]])];
  const [source, value] = places.find(([, written]) => typeof written === 'string' && written.trim()) ?? [];
  if (typeof value !== 'string') {
    return { state: 'inapplicable', summary: 'Neither http.proxy nor HTTPS_PROXY names one.' };
  }
  // The value is never quoted, since it may hold a password.
  const url = URL.canParse(value.trim()) ? new URL(value.trim()) : undefined;
  if (!url?.host || !/^(https?|socks\w*):$/.test(url.protocol)) {
    return {
      state: 'failed',
      summary: `${source} is not a proxy’s address.`,
      fix: 'Write it as http://HOST:PORT, with any special character of a password percent-encoded.',
      action: open('proxy'),
    };
  }
  const named = `${source} names ${url.protocol}//${url.host}`;
  const off =
    network.proxySupport === 'off'
      ? 'proxySupport'
      : network.fetchAdditionalSupport === false && 'fetchAdditionalSupport';
  if (!off) return { state: 'passed', summary: `${named}. Each server’s own check shows whether it gets through.` };
  return {
    state: 'failed',
    summary: `${named}, but requests bypass it.`,
    fix: `Turn http.${off} on.`,
    action: open(off),
  };
}

export async function checkCertificates({ environment, network, readFile }: Editor): Promise<Finding> {
  if (!environment) return { state: 'inapplicable', summary: 'The browser decides which certificates to trust.' };
  if (environment['NODE_TLS_REJECT_UNAUTHORIZED'] === '0') {
    return {
      state: 'failed',
      summary: 'NODE_TLS_REJECT_UNAUTHORIZED is 0, so anyone on the way can pose as a server and read your keys.',
      fix: 'Remove that variable, add your company’s root certificate to the system’s store, and restart VS Code.',
    };
  }
  const path = environment[EXTRA];
  // VS Code then gives `fetch` a list of its own, which leaves out the variable's certificates.
  if (network.systemCertificates !== false && network.fetchAdditionalSupport !== false) {
    const extra = path ? ` Those of ${EXTRA} count only while http.systemCertificates is off.` : '';
    return { state: 'passed', summary: `Public authorities and the system’s certificates are trusted.${extra}` };
  }
  if (!path) {
    const off = network.systemCertificates === false ? 'systemCertificates' : 'fetchAdditionalSupport';
    return { state: 'passed', summary: `Only public authorities are trusted, since http.${off} is off.` };
  }
  const text = await readFile(path).then(decodeText, () => undefined);
  if (text?.includes('-----BEGIN CERTIFICATE-----')) {
    return { state: 'passed', summary: `Public authorities and the certificates in ${path} are trusted.` };
  }
  return {
    state: 'failed',
    summary: `${EXTRA} names ${path}, which ${text === undefined ? 'cannot be read' : 'holds no PEM certificate'}.`,
    fix: 'Give it the whole path of a PEM file, and restart VS Code.',
  };
}
