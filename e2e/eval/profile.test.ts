import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeFiles } from '../harness/files';
import { readOptions } from './options';
import { checkedKey, findProfile, userSettingsFiles } from './profile';

const MINE = { id: 'mine', provider: 'ollama', model: 'small' };

async function homeWith(files: Record<string, string>) {
  const home = mkdtempSync(join(tmpdir(), 'outrigger-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  await writeFiles(home, files);
  return { home, paths: Object.keys(files).map((path) => join(home, path)) };
}

test.each([
  ['linux', '.config/Code'],
  ['linux', '.local/share/code-server'],
  ['darwin', 'Library/Application Support/VSCodium'],
  ['win32', 'AppData/Roaming/Code - Insiders'],
] as const)('finds the settings on %s in %s', async (platform, folder) => {
  const { home, paths } = await homeWith({ [`${folder}/User/settings.json`]: '{}' });
  expect(userSettingsFiles(platform, {}, home)[0]).toBe(paths[0]);
});

test.each([
  `\uFEFF{\r\n// Mine\r\n"outrigger.profiles": [${JSON.stringify(MINE)},], "outrigger.ollama.temperature": 0,}`,
  JSON.stringify({ outrigger: { profiles: [MINE], ollama: { temperature: 0 }, systemPrompt: 'Left out.' } }),
])('takes the model’s settings from the first file that has the profile: %#', async (text) => {
  const { paths } = await homeWith({ 'empty.json': '', 'mine.json': text });
  const { profile, file, settings } = findProfile('mine', paths);
  expect([profile.settings.model, file]).toEqual(['small', paths[1]]);
  expect(settings).toEqual({ profiles: [MINE], 'ollama.temperature': 0 });
});

test('says why a profile cannot be measured', async () => {
  const profiles = [MINE, { id: 'editor', provider: 'vscode-lm', model: 'a/b' }, { ...MINE, id: 'bad', model: '' }];
  const { home, paths } = await homeWith({ a: JSON.stringify({ 'outrigger.profiles': profiles }), b: '{\n"x" 1}' });
  const files = paths.slice(0, 1);
  expect(() => findProfile('mien', files)).toThrow(/no profile "mien"\. These can be measured: mine, sol/);
  expect(() => findProfile('editor', files)).toThrow('vscode-lm, which runs only in VS Code');
  expect(() => findProfile('gemma-4-e2b', files)).toThrow('litert, which runs only in VS Code');
  expect(() => findProfile('bad', files)).toThrow(/has a mistake\.\nmodel/);
  expect(() => findProfile('other', paths)).toThrow(`${paths[1]} cannot be read. Line 2`);
  expect(() => findProfile('mine', [join(home, 'gone')])).toThrow(/gone cannot be read/);
});

test('a hosted model needs its key, which no error shows', () => {
  const { profile } = findProfile('opus-5.5', []);
  expect(() => checkedKey(profile, undefined)).toThrow('Put it in the variable OUTRIGGER_API_KEY');
  expect(() => checkedKey(profile, 'sk-a b')).toThrow(/^OUTRIGGER_API_KEY: Character 5 (?!.*sk-a)/);
  expect(checkedKey(profile, 'sk-a\n')).toBe('sk-a');
});

test.each([
  ['--task js-rename', 'Name a profile.'],
  ['--profile a --task nope', 'There is no task "nope".'],
  ['--profile a --max-steps 0', '--max-steps takes a whole number'],
  ['--profile a --max-seconds 1.5', '--max-seconds takes a whole number'],
  ['--profil a', "Unknown option '--profil'"],
])('refuses %s', (args, problem) => {
  expect(() => readOptions(args.split(' '), '.')).toThrow(problem);
});
