import { expect, test } from 'vitest';
import { redactBounded, redactValue } from './redact-bounded';
import { storedSecrets } from './stored-secrets';

const redaction = { known: ['plain-old-words', '4711081'], maxCharacters: 200 };

test('it hides secret-shaped keys at any depth, also in JSON within JSON, and keeps counts of tokens', () => {
  const inner = JSON.stringify({ credentials: { user: 'ada' } });
  const text = JSON.stringify({ a: [{ 'X-Api-Key': ['x'], dbPassword: 12 }], inner, pin: 4711081, inputTokens: 5 });
  expect(JSON.parse(redactBounded(text, redaction))).toEqual({
    a: [{ 'X-Api-Key': '[hidden]', dbPassword: '[hidden]' }],
    inner: '{"credentials":"[hidden]"}',
    pin: '[hidden]',
    inputTokens: 5,
  });
});

test('no cut leaves the start of a secret, even where hiding has shortened the text', () => {
  const long = `ghp_${'A1'.repeat(3020)}`;
  for (const text of [long, 'x '.repeat(90)].flatMap((lead) => [0, 1, 2].map((n) => lead + ' '.repeat(n + 1)))) {
    const shown = redactBounded(text + 'plain-old-words '.repeat(1000), redaction);
    expect(shown).not.toMatch(/p|A1/);
    expect(shown.length).toBeLessThanOrEqual(200);
  }
});

test.each([
  'DB_PASS',
  'db-pwd',
  'masterKey',
  'encryption_key',
  'AccountKey',
  'client-key-data',
  'secret_key_base',
  '_auth',
])('JSON hides the value of %s, as plain text does', (name) => {
  const text = JSON.stringify({ [name]: 'cGxhbnRlZCB2YWx1ZQ' });
  for (const each of [`Read: ${text}`, text]) expect(redactBounded(each, redaction)).not.toContain('cGxh');
});

test.each(['\n', '\t', '\r', '\x1b[1;31m'])('a token is hidden after %j, also where that stays escaped', (before) => {
  for (const token of [`ghp_${'Zq9'.repeat(12)}`, `sk-${'Zq9'.repeat(12)}`, `AKIA${'ZQ99'.repeat(4)}`]) {
    const json = JSON.stringify({ text: `first${before}${token}` });
    const tooLong = JSON.stringify({ text: `first${before}${token}`, more: ' '.repeat(300_000) });
    for (const text of [before + token, json, json.slice(0, -1), `Result: ${json}`, tooLong]) {
      expect(redactBounded(text, redaction)).not.toMatch(/Zq9/i);
    }
  }
});

test('what an earlier cut left of a stored secret is hidden, and other cut words stay', () => {
  const known = ['0a1b2c3d0a1b2c3d4e5f6a7b8c9d', 'Bearer opaque-header-value'];
  const shown = (text: string) => redactBounded(text, { known, maxCharacters: 200 });
  expect(shown('Search for “0a1b2c3d0a1b2c3d4e…” or opaque-hea…')).toBe('Search for “[hidden]…” or [hidden]…');
  expect(shown('0a1b2c3d0a[… 9 characters left out …]5f6a7b8c9d end')).toBe(
    '[hidden][… 9 characters left out …][hidden] end',
  );
  expect(shown('Loading… opaque-heart…')).toBe('Loading… opaque-heart…');
});

test('it bounds width and depth', () => {
  expect(redactValue(Array(500).fill(1), redaction)).toHaveLength(101);
  expect(redactBounded('['.repeat(2000) + ']'.repeat(2000), redaction)).toMatch(/^\[{12}"…"]{12}$/);
});

test('the stored secrets are the keys, tokens and passwords, without the addresses beside them', async () => {
  const stored = new Map([
    ['model', JSON.stringify({ key: 'k', grant: { resource: 'https://x', tokenPath: '/t', refreshToken: 'r' } })],
    [
      'mcp',
      JSON.stringify({ version: 1, client: { client_secret: 'c' }, tokens: { access_token: 'a', token_type: 'B' } }),
    ],
    ['telemetry', JSON.stringify({ headers: { 'x-team': 'h' } })],
    ['none', JSON.stringify({ key: '' })],
    ['ssh', '1234'],
  ]);
  const store = { keys: async () => [...stored.keys()], get: async (name: string) => stored.get(name) };
  expect(await storedSecrets(store)).toEqual(['k', 'r', 'c', 'a', 'h', '1234']);
});
