import { expect, it } from 'vitest';
import { redact } from './redact';

// Joined here, so that no scanner takes this file for a leak.
const body = 'A1b2C3d4'.repeat(5);

it.each([
  ...['sk-', 'sk-ant-api03-', 'sk_live_', 'ghp_', 'github_pat_', 'glpat-', 'xoxb-', 'AIza', 'hf_', 'npm_'].map(
    (start) => start + body,
  ),
  `AKIA${'A1B2'.repeat(4)}`,
  `eyJ${body}.${body}.${body}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${body}\n-----END RSA PRIVATE KEY-----`,
])('hides %s', (secret) => {
  expect(redact(`Use (${secret}) here.`)).toBe('Use ([hidden]) here.');
});

it.each([
  ['postgres://app:p@ss@db/main', 'postgres://app:[hidden]@db/main'],
  ['curl -H "Authorization: Basic dXNlcjpwdw==" x', 'curl -H "Authorization: Basic [hidden]" x'],
  [`Bearer ${body}`, 'Bearer [hidden]'],
  ['DB_PASSWORD=swordfish npm start', 'DB_PASSWORD=[hidden] npm start'],
  ['{"apiKey": "two words", "n": 1}', '{"apiKey": "[hidden]", "n": 1}'],
  ["client_secret = 'abc'", "client_secret = '[hidden]'"],
  ['password: hunter2\nuser: me', 'password: [hidden]\nuser: me'],
  ['My password is `hunter2`, keep it', 'My password is `[hidden]`, keep it'],
  [`https://x.test/a?sig=${body}&b=1`, 'https://x.test/a?sig=[hidden]&b=1'],
  [`key:\n-----BEGIN PRIVATE KEY-----\n${body}`, 'key:\n[hidden]'],
])('keeps what stands around the credential in %j, also the second time', (text, expected) => {
  expect([redact(text), redact(expected)]).toEqual([expected, expected]);
});

it.each([
  'max_tokens: 4096, and max_tokens=100000',
  'function login(password: string, token: Token) {}',
  'const token = base64Decode(input); if (token === other) {}',
  'Invalid API key: please check it. The token is expired.',
  'TOKEN=$GITHUB_TOKEN npm_config_registry_override task-runner-configuration-2',
  'http://localhost:3000/@scope/name at 3a435c1873c6c9b83edbbbf9581d92b9ce8aaaaa',
])('leaves %j alone', (text) => {
  expect(redact(text)).toBe(text);
});

it('hides a known secret however it is spelled, and a short one only where it stands alone', () => {
  expect(redact('a/b"c+word a%2Fb%22c%2Bword a/b\\"c+word 1 10', ['Bearer a/b"c+word', '1', ''])).toBe(
    '[hidden] [hidden] [hidden] [hidden] 10',
  );
});
