import { runAxe } from '../pages/support/axe';
import { OllamaLibrary } from '../servers/ollama-library';
import { button, enter, expect, expectEnding, test } from './support/chat';
import { expecting, modelsView, pull } from './support/ollama';

test('a new user pulls a model, chats with it through Auto after a reload, and deletes another @extra', async ({
  launch,
  startServer,
}) => {
  const library = new OllamaLibrary([{ name: 'coder:1.5b', parameters: '1.5B', bytes: 986e6 }], [{ name: 'able:7b' }]);
  const server = await startServer({ front: library.front });
  const vscode = await launch({ settings: { ...expecting(server), 'outrigger.ollama.contextWindow': 16_384 } });
  const view = modelsView(vscode);
  await vscode.runCommand('Outrigger: Manage Ollama Models');
  await expect(view.getByRole('textbox', { name: 'Search installed models' })).toBeFocused();

  await pull(vscode, 'able:7b');
  const first = await library.nextPull();
  first.progress(1e9);
  await expect(view).toContainText('1.00 GB of 4.00 GB, 25%');
  await button(vscode, 'Pause able:7b').press('Enter');
  await first.hungUp;
  await vscode.page.keyboard.press('Escape');
  await enter(vscode, '/models');
  await expect(view).toContainText('Paused at 1.00 GB of 4.00 GB');
  await view.getByRole('button', { name: /^coder/ }).press('Enter');
  const frame = (await (await view.elementHandle())!.ownerFrame())!;
  expect(await runAxe(frame)).toEqual([]);
  await button(vscode, 'Resume able:7b').press('Enter');
  (await library.nextPull()).finish();
  await expect(button(vscode, 'Auto Now able:7b')).toBeVisible();

  await button(vscode, 'Delete…').press('Enter');
  await button(vscode, 'Delete').press('Enter');
  await expect(view.getByRole('button', { name: /^coder/ })).toBeHidden();
  await expect(view.getByRole('textbox', { name: 'Search installed models' })).toBeFocused();
  expect(library.installed).toEqual([{ name: 'able:7b' }]);

  await button(vscode, 'Auto Now able:7b').press('Enter');
  await button(vscode, 'Set as default').press('Enter');
  await expect(button(vscode, 'Auto this chat default Now able:7b')).toBeVisible();
  await vscode.reload();
  await expect(button(vscode, 'Model: Auto (able:7b)')).toBeVisible();
  server.reply({ text: 'Ready.' });
  await enter(vscode, 'Hello');
  await expectEnding(vscode, 'Ready.');
  expect(server.requests).toMatchObject([
    { body: { model: 'able:7b', options: { temperature: 0.1, num_ctx: 16_384 } } },
  ]);
});
