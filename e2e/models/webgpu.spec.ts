import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { tinyChatModel } from '../servers/tiny-onnx';
import { enter, expect, expectEnding, feed, lastRow } from '../specs/support/chat';
import { answerQuestion, embeddedSettings, question, REVISION, test as base } from '../specs/support/embedded';

// Chromium's software adapter: real WebGPU, far too slow for a real model.
const WEBGPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];
const test = base.extend({
  launchOptions: [
    ({ launchOptions }, provide) => provide({ ...launchOptions, args: [...(launchOptions.args ?? []), ...WEBGPU] }),
    { scope: 'worker' },
  ],
});

const RUNTIME = 'node_modules/@litert-lm/core/wasm';
const limits = { contextWindowTokens: 30_000, reservedOutputTokens: 512 };

test('Transformers.js runs on WebGPU where there is one', { tag: '@webview' }, async ({ launch, startHub }) => {
  const hub = await startHub({ 'test/tiny': { revision: REVISION, files: tinyChatModel({ words: ['On', ' it.'] }) } });
  const vscode = await launch({ noFolder: true, settings: embeddedSettings(hub, { id: 'tiny', ...limits }) });
  await vscode.openChat();
  await enter(vscode, 'Hello?');
  await answerQuestion(vscode, 'Download');
  await expect(vscode.chat.getByText('Loading the model on the GPU…')).toBeVisible();
  await expectEnding(vscode, 'On it.');
  await expect(feed(vscode)).not.toContainText('runs on the CPU');
});

test('LiteRT’s runtime is checked, starts, and refuses what is no model', async ({ launch, startHub }) => {
  const runtime = Object.fromEntries(readdirSync(RUNTIME).map((name) => [name, { path: join(RUNTIME, name) }]));
  const hub = await startHub({
    'test/runtime': { revision: REVISION, files: runtime },
    'test/gemma': { revision: REVISION, files: { 'gemma.litertlm': Buffer.alloc(100_000, 'no model') } },
  });
  const settings = {
    ...embeddedSettings(hub, { id: 'gemma', provider: 'litert', file: 'gemma.litertlm', ...limits }),
    'outrigger.embedded.runtimeMirror': `${hub.origin}/test/runtime/resolve/${REVISION}`,
  };
  const vscode = await launch({ settings });
  await vscode.openChat();
  hub.flip('litertlm_wasm_internal.wasm');
  await enter(vscode, 'Hello?');
  await expect(question(vscode)).toContainText('Download gemma (22 MB)?');
  await answerQuestion(vscode, 'Download');
  await expectEnding(vscode, /litertlm_wasm_internal.wasm from .* is damaged/);

  await enter(vscode, 'Again?');
  await expectEnding(vscode, 'gemma could not be loaded.');
  console.log(await lastRow(vscode).innerText());
  await expect(lastRow(vscode)).toContainText(/magic number/i);
});
