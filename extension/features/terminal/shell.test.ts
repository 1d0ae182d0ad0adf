import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandEnvironment } from './environment';
import { splitCommand } from './rules/split-command';
import { findShell, inShell } from './shell.node';

const shells = [findShell(), { syntax: 'posix', program: '/bin/sh' } as const];

test.each(shells)('$program gets a command as it was written', (shell) => {
  const { program, args } = inShell(shell, `-x 2>/dev/null; printf '%s|' "a 'b'" 'c "d" $e \\' \\\n  é`);
  expect(execFileSync(program, args, { encoding: 'utf8' })).toBe(`a 'b'|c "d" $e \\|é|`);
});

test.each(shells)('$program agrees with the rules about the words of what they understand', (shell) => {
  const pieces = [...`ab  ''""$~=:^%!#*{}\\\`é`, 'HOME', ' 2>&1', '"a && b"', "'$(a)'"];
  const lines = fc.sample(fc.array(fc.constantFrom(...pieces), { maxLength: 8 }), { seed: 1, numRuns: 5000 });
  const understood = lines
    .map((line) => `show ${line.join('')}`)
    .filter((line) => splitCommand(line, 'posix')?.length === 1);
  const show = `show() { for word; do printf '<%s>' "$word"; done; echo; }`;
  const { program, args } = inShell(shell, [show, ...understood].join('\n'));
  const expected = understood.map((line) =>
    splitCommand(line, 'posix')![0]!
      .slice(1)
      .map((word) => `<${word}>`)
      .join(''),
  );
  expect(understood.length).toBeGreaterThan(500);
  expect(execFileSync(program, args, { encoding: 'utf8' }).split('\n').slice(0, -1)).toEqual(expected);
});

test('cmd gets one line within quotes that it removes', () => {
  const cmd = findShell('win32');
  expect(inShell(cmd, '"C:\\My Tools\\a.exe" "x y" && echo !b!')).toEqual({
    program: expect.stringMatching(/\\System32\\cmd\.exe$/),
    args: ['/d', '/v:off', '/s', '/c', '""C:\\My Tools\\a.exe" "x y" && echo !b!"'],
  });
  expect(() => inShell(cmd, 'echo a\necho b')).toThrow('only one line');
});

test('the editor’s variables stay behind, and the user’s go along', () => {
  const editor = [
    'ELECTRON_RUN_AS_NODE',
    'VSCODE_IPC_HOOK',
    'VSCODE_IPC_HOOK_CLI',
    'NODE_CHANNEL_FD',
    'NPM_CONFIG_YES',
  ];
  const env = commandEnvironment({
    ...Object.fromEntries(editor.map((name) => [name, '1'])),
    Path: 'x',
    PAGER: 'less',
  });
  expect(editor.filter((name) => name in env)).toEqual([]);
  expect(env).toMatchObject({ Path: 'x', PAGER: 'cat' });
});
