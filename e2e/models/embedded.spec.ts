import { button, enter, expect } from '../specs/support/chat';
import { answerQuestion, embeddedSettings, modelWorkers, test } from '../specs/support/embedded';
import { ensureOnnxModel } from './onnx';

const PATIENCE = { timeout: 600_000 };

test('Transformers.js answers inside the packaged extension, and follows the chat', async ({ launch, startHub }) => {
  test.setTimeout(3_600_000);
  const { name, revision, dtype, files } = await ensureOnnxModel();
  const hub = await startHub({ [name]: { revision, files } });
  const profile = { id: 'real', model: name, revision, dtype, reservedOutputTokens: 60, reasoningEffort: 'none' };
  const vscode = await launch({ files: { 'a.txt': 'a' }, settings: embeddedSettings(hub, profile) });
  const replies = vscode.chat.locator('.row-reply');
  await vscode.openChat();

  await enter(vscode, 'What is the capital of France?');
  await answerQuestion(vscode, 'Download');
  await expect(replies.first()).toContainText('Paris', PATIENCE);
  await expect(button(vscode, 'Send')).toBeVisible(PATIENCE);
  const loaded = await modelWorkers(vscode);

  await enter(vscode, 'And what is the capital of Italy?');
  await expect(replies.nth(1)).toContainText('Rome', PATIENCE);
  await expect(button(vscode, 'Send')).toBeVisible(PATIENCE);
  expect(await modelWorkers(vscode)).toEqual(loaded);
  console.log(`${name} ${dtype}, ${vscode.host} host:`, await replies.allInnerTexts());
});
