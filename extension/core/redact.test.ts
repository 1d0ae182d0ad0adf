import { describe, expect, it } from 'vitest';
import { redact } from './redact';

// Joined here, so that no scanner takes this file for a leak.
const body = 'A1b2C3d4'.repeat(5);

it.each([
  ...[
    'sk-',
    'sk-ant-api03-',
    'sk_live_',
    'ghp_',
    'github_pat_',
    'glpat-',
    'xoxb-',
    'AIza',
    'hf_',
    'npm_',
    'dop_v1_',
    'shpat_',
    'hvs.',
    'dckr_pat_',
    'xapp-1-',
    'GOCSPX-',
    `SG.${body}.`,
  ].map((start) => start + body),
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
  'services:\n  POSTGRES_PASSWORD: §\n  user: me',
  '[default]\r\naws_secret_access_key = §\r\n',
  'x-api-key: §',
  'DB_PASS=§',
  'SECRET_KEY_BASE=§',
  'Server=db;Pwd=§',
  'curl -s -u admin:§ https://x.test',
  'mysql -u root -p§ main',
  'docker login --password § x.test',
  'Cookie: session=§',
  '{"auth": "§"}',
  String.raw`{\"password\": \"§\"}`,
  String.raw`{"password": "a\"§"}`,
  '<password>§</password>',
  "'password' => '§'",
  'password := "§"',
  'const apiKey: string = "§";',
  'os.environ["API_KEY"] = "§"',
])('hides a value of letters alone in %j', (form) => {
  const hidden = redact(form.replace('§', 'marlintrombone'));
  expect(hidden).toContain('[hidden]');
  expect(hidden).not.toMatch(/marlin|trombone/);
  expect(redact(hidden)).toBe(hidden);
});

it.each(['https://§@x.test/a', 'Authorization: §', 'Set STRIPE_KEY=§ first', '**Password:** § and'])(
  'hides a long random value in %j',
  (form) => expect(redact(form.replace('§', body))).toBe(form.replace('§', '[hidden]')),
);

// Quadratic time would take minutes here.
it.each([
  'token:a1',
  'token="',
  'token=\\"',
  'token: a',
  '://a:',
  'eyJ',
  'sk-',
  '-----BEGIN ',
  'cookie: ',
  'A_KEY=',
  ' --token',
  'curl -u ',
  'mysql ',
  '<token>',
  'authorization:',
  'a_pass',
  '\n',
  '\\',
])('gets through half a megabyte of %j', (piece) => {
  expect(redact(`${piece.repeat(500_000 / piece.length)}(\nghp_${body}`)).not.toContain(body);
});

// The second ending makes V8 hold the text in two bytes a character, for which it compiles each pattern anew.
describe.each(['', '→'])('a word of eight megabytes, with %j after it', (ending) => {
  const word = 'a1'.repeat(2 ** 22);

  it.each([
    '-----BEGIN PRIVATE KEY-----§',
    'sk-§',
    'ghp_§',
    'glpat-§',
    'SG.§.§',
    'eyJ§.§.§',
    'Authorization: Basic §',
    'Bearer §',
    'cookie: a=§',
    '?sig=§',
    '_auth=§',
    'A_KEY=§',
    'token=§',
    ' --token §',
    'curl -u me:§',
    'The token is §',
  ])('is hidden in %j', (form) => {
    const hidden = redact(`${form.replaceAll('§', word)} ${ending}`);
    expect(hidden.length).toBeLessThan(40);
    expect(hidden).toContain('[hidden]');
  });

  it.each(['§', 'eyJ§', 'SG.§', '://§'])('stays in %j, and what follows it is hidden', (form) => {
    const text = `${form.replace('§', word)} ${ending}`;
    expect(redact(`${text} ghp_${body}`) === `${text} [hidden]`).toBe(true);
  });
});

it.each([
  'interface A {\n  password: string\n  token: Token\n  secret: secret,\n}',
  'def f(token=None):\n    password = input()\n    token = config.token\n    secret = env["A"]',
  'password: ${{ secrets.PASSWORD }}\ntoken: <yours>\nPWD=/home/me',
  '  --password string   The password\n  --token TOKEN\nmysql -p main, docker run -u 1000:1000',
  'PRIMARY_KEY=id CACHE_KEY: user_profile_by_name ssh://git@x.test',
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
