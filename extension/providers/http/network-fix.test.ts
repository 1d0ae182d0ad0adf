import { expect, it } from 'vitest';
import { networkFix } from './network-fix';

it.each([
  ['Proxy response (407) !== 200 when HTTP Tunneling', 'wants you to sign in'],
  ['Proxy response (403) !== 200 when HTTP Tunneling', 'http.noProxy'],
  ['connect ECONNREFUSED 127.0.0.1:3128', 'the proxy at 127.0.0.1:3128'],
  ['connect ECONNREFUSED ::1:443', 'Start the server'],
  ['self-signed certificate in certificate chain', 'root certificate'],
  ['unable to get local issuer certificate', 'root certificate'],
  ['unable to verify the first certificate', 'root certificate'],
  ['certificate has expired', 'clock'],
  ["Hostname/IP does not match certificate's altnames", 'another name'],
  ['getaddrinfo ENOTFOUND models.test', 'spelling'],
  ['Connect Timeout Error', 'firewall'],
])('has a fix for "%s"', (words, fix) => {
  expect(networkFix(words, 'https://models.test/v1')).toContain(fix);
});

it('guesses none for other words', () => {
  expect(networkFix('The model is loading.', 'https://models.test/v1')).toBeUndefined();
});
