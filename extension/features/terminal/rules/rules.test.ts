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
