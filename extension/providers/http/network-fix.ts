const TRUST_THE_ISSUER = [
  'If your company inspects traffic, or issued this certificate, add its root certificate to the system’s store,',
  'keep http.systemCertificates on, and restart VS Code.',
  'Without the rights for that, turn that setting off and start VS Code with NODE_EXTRA_CA_CERTS naming the PEM file.',
].join(' ');

export const SILENCE_FIX: string =
  'Check that the server is running. A firewall may be dropping the connection: connect your VPN, or set http.proxy if your network needs a proxy.';

/** Node's words for a connection that failed, and the cure. The first that fits is taken. */
const FIXES: [RegExp, string][] = [
  [
    /Proxy response \(407\)|HTTP 407/,
    'The proxy wants you to sign in. Write http.proxy as http://NAME:PASSWORD@HOST:PORT, or ask its administrator.',
  ],
  [
    /Proxy response \(\d+\)/,
    'The proxy did not pass the request on. Have this host allowed, or list it in http.noProxy if it is on your own network.',
  ],
  [
    /certificate (has expired|is not yet valid)/,
    'Check this machine’s clock. If it is right, the server needs a new certificate.',
  ],
  [/does not match certificate/, 'The certificate is for another name. Use that name in the server’s address.'],
  [/self[- ]signed certificate|unable to (get|verify) .{0,20}certificate/, TRUST_THE_ISSUER],
  [
    /wrong version number|packet length too long/,
    'This port does not speak TLS. Start the address with http://, or use the server’s https port.',
  ],
  [
    /ENOTFOUND|EAI_AGAIN/,
    'Check the host name’s spelling, and your VPN. If your network is reached only through a proxy, set http.proxy.',
  ],
  [/ECONNREFUSED/, 'Nothing listens there. Start the server, or correct the port in its address.'],
  [/ETIMEDOUT|E(HOST|NET)UNREACH|Connect Timeout/, SILENCE_FIX],
  [
    /ECONNRESET|other side closed|socket disconnected/,
    'The connection was cut. Check whether the port expects https, and whether a firewall or a proxy (http.proxy) is in the way.',
  ],
];

/** What to do about a connection to `address` that failed with these words, if they are known. */
export function networkFix(words: string, address: string): string | undefined {
  const [, place, port] = /ECONNREFUSED (\S+:(\d+))/.exec(words) ?? [];
  if (port && URL.canParse(address) && port !== portOf(new URL(address))) {
    return `It is the proxy at ${place} that refused. Start it, correct http.proxy or HTTPS_PROXY, or list this host in http.noProxy.`;
  }
  return FIXES.find(([pattern]) => pattern.test(words))?.[1];
}

function portOf({ port, protocol }: URL): string {
  return port || (protocol === 'https:' ? '443' : '80');
}
