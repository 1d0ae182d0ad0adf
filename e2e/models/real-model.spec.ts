import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, enter, expect, settingsFor } from '../specs/support/chat';
import { WITH_TOOLS, WITHOUT_TOOLS } from './ollama';
import { test } from './with-ollama';

/** Ollama speaks all four protocols, so one real server checks every adapter. */
const profiles = [
  { id: 'native Ollama', provider: 'ollama', model: WITH_TOOLS },
  { id: 'text envelope', provider: 'ollama', model: WITHOUT_TOOLS },
  { id: 'Chat Completions', provider: 'openai-compatible', model: WITH_TOOLS, api: 'chat' },
  { id: 'Responses', provider: 'openai-compatible', model: WITH_TOOLS, api: 'responses' },
  { id: 'Anthropic Messages', provider: 'anthropic', model: WITH_TOOLS, maxOutputTokens: 256 },
].map((profile) => ({ ...profile, label: profile.id }));

/** A small model may ramble or loop. That ends a turn in order; any other card is a fault of ours. */
const MODEL_SHORTCOMINGS = /output limit|Paused after|the same call failed/;

function thisRepository(): Record<string, string> {
  const root = join(__dirname, '../..');
  const paths = execFileSync('git', ['ls-files', '-z', '*.ts', '*.md', '*.json', 'LICENSE'], { cwd: root });
  const files = paths.toString().split('\0').filter(Boolean);
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path), 'utf8')]));
}

test('a real model answers on a real repository, through every protocol', async ({ launch, ollama }) => {
  const settings = { ...settingsFor(ollama, ...profiles), 'outrigger.agent.maxSteps': 3 };
  const vscode = await launch({ files: thisRepository(), settings });
  const { chat } = vscode;
  await vscode.openChat();

  for (const { id, provider } of profiles) {
    await test.step(id, async () => {
      await enter(vscode, '/new');
      await expect(chat.getByRole('article')).toHaveCount(0);
      await enter(vscode, `/model ${id}`);
      await expect(button(vscode, `Model: ${id}`)).toBeVisible();
      await enter(vscode, 'Call workspace_read_file with the path "LICENSE", then tell me which licence it is.');
      await expect(chat.getByRole('article').nth(1)).toBeVisible({ timeout: 180_000 });
      await expect(button(vscode, 'Send').or(button(vscode, 'Deny'))).toBeVisible({ timeout: 180_000 });

      const [replies, calls, notices] = await Promise.all(
        ['reply', 'tool', 'notice'].map((kind) => chat.locator(`.row-${kind}`).allInnerTexts()),
      );
      console.log(`${ollama.source}, ${id}, ${vscode.host} host:`, { calls, replies, notices });
      // Ollama lets no browser send the headers that this protocol requires.
      if (provider === 'anthropic' && vscode.host === 'web') {
        return expect(notices).toEqual([expect.stringContaining('allows requests from a browser (CORS)')]);
      }
      expect([...replies!, ...calls!].join('')).toMatch(/\w{3}/);
      expect(notices!.filter((notice) => !MODEL_SHORTCOMINGS.test(notice))).toEqual([]);
    });
  }
});
