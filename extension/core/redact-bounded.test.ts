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
