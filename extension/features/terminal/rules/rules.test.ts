import { describe, expect, test } from 'vitest';
import type { CommandRule } from '../../../../shared/contract/terminal';
import { isCovered } from './command-rules';
import { prefixesFor } from './prefixes';
import type { Syntax } from './split-command';

const here = { folder: 'file:///project', sandbox: 'on' } as const;
const prefix = (text: string): CommandRule => ({ ...here, text, match: 'prefix' });
const exact = (text: string): CommandRule => ({ ...here, text, match: 'exact' });
const rules = [prefix('echo'), prefix('npm test'), exact('make all'), exact('cd sub'), exact('ls *.ts > list')];
const covers = (text: string, syntax: Syntax = 'posix') => isCovered(rules, { ...here, text }, syntax);

describe.each(['posix', 'cmd'] as const)('in %s', (syntax) => {
  test.each([
    'echo',
    'echo "a b"',
    'npm  test -- --watch=false 2>&1',
    'npm test && echo ok || make all | echo',
    'ls *.ts > list',
  ])('%j is covered', (command) => expect(covers(command, syntax)).toBe(true));

  test.each([
    ...['&&', ';', '&', '\n', '\r', '|', '||', '|&', '2>&1 &'].map((joint) => `echo a ${joint} touch m`),
    'echo $(touch m)',
    'echo `touch m`',
    'echo a > m',
    'echo a >> m',
    'echo a 2>&1>m',
    'echo a >/dev/null.txt',
    'echo a >nul.txt',
    'echo < m',
    'echo <(touch m)',
    'echo <<END && touch m\nEND',
    'echo "a',
    'echo "a\\" && touch m "',
    'echo *',
    'echo a &&',
    '(echo a)',
    'echo a\u00A0b',
    'NODE_OPTIONS=--require=./x npm test',
    'echoes',
    'npm testing',
    '"npm test"',
    'npm',
    'make all install',
    'cd sub && npm test',
    'ls *.ts > list && echo',
    '',
  ])('%j asks', (command) => expect(covers(command, syntax)).toBe(false));
});

test.each(['echo "a && b"', "echo '$(a) > b'", 'echo a; echo b\nnpm test >/dev/null', 'echo HEAD~1'])(
  'in posix %j is covered',
  (command) => expect(covers(command)).toBe(true),
);

test.each([
  'echo "$(touch m)"',
  'echo $HOME',
  'echo ~',
  'echo {a,b}',
  'echo a\\\n',
  "echo $'\\n'",
  "echo # '\ntouch m #'",
  'echo a & echo',
])('in posix %j asks', (command) => expect(covers(command)).toBe(false));

test.each(['echo %PATH%', 'echo "%X%"', 'echo ^& touch m', "echo 'a & touch m'", 'npm test "a & b"', 'echo !X!'])(
  'in cmd %j asks',
  (command) => expect(covers(command, 'cmd')).toBe(false),
);

test('a rule holds in its own folder, and one for the sandbox only there', () => {
  const text = 'echo';
  expect(isCovered(rules, { ...here, text, folder: 'file:///project/sub' }, 'posix')).toBe(false);
  expect(isCovered(rules, { ...here, text, sandbox: 'off' }, 'posix')).toBe(false);
  expect(isCovered([{ ...prefix(text), sandbox: 'off' }], { ...here, text }, 'posix')).toBe(true);
});

test.each([
  ['npm test -- a.test.ts', ['npm test']],
  ['npm run build --silent', ['npm run build']],
  ['npx vitest run a', ['npx vitest']],
  ['python3 -m pytest -q', ['python3 -m pytest']],
  ['uv run python -m pytest', ['uv run python -m pytest']],
  ['node scripts/check.js --all', ['node scripts/check.js']],
  ['./gradlew test --info', ['./gradlew test']],
  ['cargo test 2>&1 | tail -20 && cargo test', ['cargo test', 'tail']],
  ['git add .', ['git add']],
])('%j offers %j', (command, prefixes) => {
  expect(prefixesFor(command, 'posix')).toEqual(prefixes);
  expect(isCovered(prefixes.map(prefix), { ...here, text: command }, 'posix')).toBe(true);
});

test.each([
  'node',
  'node -e 1',
  'python3.12 -c pass',
  'bash -c ls',
  '/usr/bin/env node',
  'sudo make install',
  'npx -y thing',
  'npx node -e 1',
  'uv run bash -c ls',
  'npm run',
  'npm exec -- thing',
  'npm install thing',
  'python -m pip install thing',
  'deno eval 1',
  'git -c a=b status',
  'git push origin',
  'rm build',
  'find . -name a',
  'make',
  'npm test && rm a',
  'cd sub && npm test',
  "printf -v 'a[$(touch m)]' b",
  'npm test > log',
])('%j offers no prefix', (command) => expect(prefixesFor(command, 'posix')).toEqual([]));

test.each(['cmd /c dir', 'PowerShell.exe ls', 'DEL a', 'call a.bat', 'cd.. && npm test', 'cscript /nologo a.vbs'])(
  'in cmd %j offers no prefix',
  (command) => expect(prefixesFor(command, 'cmd')).toEqual([]),
);

test.each(['posix', 'cmd'] as const)(
  'in %s an exact rule was given for closed input, so nothing is piped into it',
  (syntax) => {
    const covered = (text: string) => isCovered([...rules, exact('node')], { ...here, text }, syntax);
    expect(['echo a && node', 'echo a || node', 'node | echo'].map(covered)).toEqual([true, true, true]);
    expect(['echo code | node', 'echo code 2>&1|node'].map(covered)).toEqual([false, false]);
  },
);

test.each([
  ['npm test', '-- --grep "a b" --config e2e.json', '--script-shell=./x'],
  ['npm test', '-- --prefix a', '--node-options --require=./x'],
  ['npm run build', '--silent', '--prefix sub'],
  ['pnpm test', '-t a', '--config.script-shell=./x'],
  ['go test', './... -run Exec', '-exec "touch m"'],
  ['go build', '-v', '--toolexec=./x'],
  ['cargo test', '--lib -- --nocapture', '--config build.rustc-wrapper=./x'],
  ['git diff', '--stat HEAD', '--output=a.ts'],
  ['rg TODO', '-n src', '--pre sh'],
  ['make test', '-j4', 'deploy'],
  ['make test', '-k', 'CC="touch m"'],
  ['make test', '--silent', '--eval=x'],
  ['./gradlew test', '--info --tests FooTest', '--info publish'],
  ['mvn test', '-q -Dtest=Foo -pl core', 'deploy'],
])('%j covers %j, and not %j, which runs or writes something else', (allowed, usual, further) => {
  const covered = (more: string) => isCovered([prefix(allowed)], { ...here, text: `${allowed} ${more}` }, 'posix');
  expect([covered(usual), covered(further)]).toEqual([true, false]);
  expect(prefixesFor(`${allowed} ${further}`, 'posix')).toEqual([]);
});

test.each([
  [
    'posix',
    'file:///my%20app',
    ['-20', 'a/b.log', '"/my app/b"', 'a..b'],
    ['.env', '../a', 'a/../../b', '/etc/a', '-f/etc/a', '"/my apps"', '--from=/a', 'HEAD:.env'],
  ],
  [
    'cmd',
    'file:///c%3A/app',
    ['/n', 'a\\b', 'C:\\app\\b'],
    ['sub\\.env', '..\\a', 'D:\\a', 'C:a', '\\a', '/f:C:/a', '/Users/a'],
  ],
] as const)(
  'in %s without a sandbox, a prefix reaches no secret and nothing outside its folder',
  (syntax, folder, usual, far) => {
    const covered = (sandbox: 'on' | 'off') => (word: string) =>
      isCovered([{ ...prefix('tail'), folder, sandbox: 'off' }], { folder, sandbox, text: `tail ${word}` }, syntax);
    expect([...usual, ...far].filter(covered('off'))).toEqual(usual);
    expect(far.filter(covered('on'))).toEqual(far);
  },
);

test.each([
  'conda run -n a pytest',
  'rustup run nightly cargo test',
  'pixi run python -c pass',
  'xvfb-run npm test',
  'taskset 1 make',
  'yarn workspace web test',
  'npm ci',
  'npm update',
])('%j offers no prefix, since that would allow any program or an install', (command) =>
  expect(prefixesFor(command, 'posix')).toEqual([]),
);

test.each([
  ['npx turbo run build', 'npx turbo run build'],
  ['hatch run pytest -q', 'hatch run pytest'],
  ['cargo run -- a', 'cargo run'],
])('%j offers %j', (command, offered) => expect(prefixesFor(command, 'posix')).toEqual([offered]));
