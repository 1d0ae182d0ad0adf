import { button, enter, expect, expectEnding, lastRow, settingsFor, test } from '../specs/support/chat';
import { expecting, modelsView, pull } from '../specs/support/ollama';
import { serveOllama } from './ollama';
import { startRegistry } from './ollama-registry';

test('real Ollama pulls, pauses, resumes, describes and deletes a model', async ({ launch }) => {
  const registry = await startRegistry();
  const ollama = await serveOllama({ SSL_CERT_FILE: registry.certificate });
  try {
    const vscode = await launch({ settings: expecting(ollama) });
    const view = modelsView(vscode);
    await vscode.runCommand('Outrigger: Manage Ollama Models');
    await expect(view).toContainText('This server has no models yet.');
    await pull(vscode, registry.model.replace('sample', 'absent'));
    await expect(view.getByRole('alert')).toContainText('The registry has no');

    await pull(vscode, registry.model);
    await expect(view).toContainText('20 MB of 40 MB, 50%');
    await button(vscode, `Pause ${registry.model}`).click();
    await expect(view).toContainText('Paused at 20 MB of 40 MB');
    registry.release();
    await button(vscode, `Resume ${registry.model}`).click();
    await view.getByRole('button', { name: '40 MB · 7.6B · tools' }).click();
    expect(registry.offsets).toEqual([0, 20_000_000]);
    await expect(view.getByRole('definition')).toHaveText([
      '40 MB',
      'llama',
      '7.6B',
      'Q4_K_M',
      'Up to 4,096 tokens',
      'Yes',
      'No',
      'No',
    ]);

    await button(vscode, 'Delete…').click();
    await button(vscode, 'Delete').click();
    await expect(view).toContainText('This server has no models yet.');
  } finally {
    await ollama.stop();
    await registry.close();
  }
});

test('real Ollama accepts the window once the advice on its origin is followed', async ({ launch, page, host }) => {
  let ollama = await serveOllama();
  try {
    const vscode = await launch({ settings: settingsFor(ollama, { provider: 'ollama' }) });
    // Ollama always accepts 127.0.0.1. The browser takes this name to the same server.
    const address = new URL(page.url().replace('127.0.0.1', 'editor.localhost'));
    await page.goto(address.href);
    await vscode.waitUntilReady();
    await vscode.openChat();
    await enter(vscode, 'Hello');

    // The Node host sends no origin.
    if (host === 'web') {
      await expectEnding(vscode, 'refuses this window’s origin');
      const advised = /OLLAMA_ORIGINS="(\S+)" ollama serve/.exec(await lastRow(vscode).innerText())![1]!;
      expect(advised).toBe(address.origin);

      await ollama.stop();
      await button(vscode, 'Retry').click();
      await expectEnding(vscode, 'Check that Ollama is running');
      ollama = await serveOllama({ OLLAMA_HOST: ollama.origin, OLLAMA_ORIGINS: advised });
      await button(vscode, 'Retry').click();
    }
    await expect(lastRow(vscode)).toContainText('does not offer this model');
  } finally {
    await ollama.stop();
  }
});

test('the first card gives the advice on the origin too', async ({ launch, page, host }) => {
  const ollama = await serveOllama();
  try {
    const vscode = await launch({ settings: expecting(ollama) });
    await page.goto(page.url().replace('127.0.0.1', 'editor.localhost'));
    await vscode.waitUntilReady();
    await vscode.openChat();
    const card = vscode.chat.getByRole('region', { name: 'Choose a model' });
    await expect(card).toContainText(host === 'web' ? 'OLLAMA_ORIGINS="http://editor.localhost' : 'no models yet');
  } finally {
    await ollama.stop();
  }
});
