import { button, enter, expect, settingsFor, test } from '../specs/support/chat';
import { THEMES } from './camera';

const cache = `import { load, type Entry } from './loader';

const entries = new Map<string, Entry>();

/** Returns the entry for a key, loading it on first use. */
export function get(key: string): Entry {
  const hit = entries.get(key);
  if (hit) return hit;
  const entry = load(key);
  entries.set(key, entry);
  return entry;
}
`;

const answer = `The check at \`src/cache.ts:8\` takes a **falsy** entry for a miss, so these are loaded on every call:

\`\`\`ts
export type Entry = number | string; // 0 and ''
\`\`\`

Asking the map whether it holds the key mends that.`;

test('the README’s picture', async ({ launch, startServer }) => {
  const server = await startServer();
  const vscode = await launch({
    files: {
      'src/cache.ts': cache,
      'src/loader.ts':
        'export type Entry = number | string;\n\nexport const load = (key: string): Entry => key.length;\n',
      'README.md': '',
    },
    settings: { ...settingsFor(server, { label: 'Scripted model' }), 'workbench.colorTheme': THEMES.dark },
  });
  const { page } = vscode;
  await vscode.openFile('src/cache.ts');
  await vscode.openChat();
  await vscode.setSideBarWidth(440);

  const read = (path: string) => ({ name: 'workspace_read_file', arguments: { path } });
  const oldText = 'const hit = entries.get(key);\n  if (hit) return hit;';
  const edit = { path: 'src/cache.ts', oldText, newText: 'if (entries.has(key)) return entries.get(key)!;' };
  server.reply({ reasoning: 'Start with the cache.', calls: [read('src/cache.ts'), read('src/loader.ts')] });
  server.reply({ text: answer, calls: [{ name: 'workspace_replace_text', arguments: edit }] });
  await enter(vscode, 'Why does the cache miss so often? Fix it.');
  await expect(button(vscode, 'Open diff')).toBeVisible();
  await expect(vscode.chat.locator('.code-line span[style]').first()).toBeVisible();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/images/chat.png' });
});
