import { tinyChatModel } from '../servers/tiny-onnx';
import { button, enter, expect, expectEnding, feed, lastRow, messageBox } from './support/chat';
import { answerQuestion, embeddedSettings, modelWorkers, question, REVISION, test } from './support/embedded';

const STARTER = { name: 'onnx-community/Qwen3-0.6B-ONNX', revision: 'da1453100cf3ff33ef56d17983fc7a8648706db6' };
const WEIGHTS = 'onnx/model_q4.onnx';
/** A byte is a token to the tiny model. */
const roomy = { contextWindowTokens: 30_000 };

const repository = (options: Parameters<typeof tinyChatModel>[0]) => ({
  revision: REVISION,
  files: tinyChatModel(options),
});

test('a new user gets an answer with no key, and again offline after a reload', async ({ launch, startHub }) => {
  const files = tinyChatModel({ words: ['Hello', ' from', ' this', ' window.'] });
  // Large enough for several pieces.
  files['tokenizer.json'] = Buffer.concat([files['tokenizer.json']!, Buffer.alloc(9_000_000, ' ')]);
  const hub = await startHub({ [STARTER.name]: { revision: STARTER.revision, files } });
  const vscode = await launch({ noFolder: true, settings: { 'outrigger.embedded.modelMirror': hub.origin } });
  await vscode.openChat();
  await button(vscode, 'Use Qwen3 0.6B').click();
  await expect(vscode.chat.getByText('What shall we work on?')).toBeVisible();

  await enter(vscode, 'Hello?');
  await expect(question(vscode)).toContainText('Download Qwen3-0.6B-ONNX (9 MB)?');
  await answerQuestion(vscode, 'Cancel');
  await expectEnding(vscode, 'Qwen3-0.6B-ONNX was not downloaded.');
  expect(hub.requests.filter(({ path }) => !path.startsWith('/api/'))).toEqual([]);

  hub.hold('tokenizer.json', 5_000_000);
  await button(vscode, 'Retry').click();
  await answerQuestion(vscode, 'Download');
  await expect(vscode.chat.getByText('Downloading the model: 4 MB of 9 MB')).toBeVisible();
  await button(vscode, 'Stop').click();
  await expect(button(vscode, 'Send')).toBeVisible();
  await expect.poll(() => modelWorkers(vscode)).toEqual([]);

  hub.flip(WEIGHTS);
  await enter(vscode, 'Hello again?');
  await expectEnding(vscode, /The download of onnx\/model_q4.onnx from .* is damaged/);
  const ranges = hub.requests.filter(({ path }) => path.endsWith('/tokenizer.json')).map(({ range }) => range);
  expect(ranges).toEqual(['bytes=0-', 'bytes=4000000-']);
  await button(vscode, 'Retry').last().click();
  await expectEnding(vscode, 'Hello from this window.');

  const loaded = await modelWorkers(vscode);
  expect(loaded).toHaveLength(1);
  await enter(vscode, 'And now?');
  await expect(feed(vscode).getByText('Hello from this window.')).toHaveCount(2);
  expect(await modelWorkers(vscode)).toEqual(loaded);

  const asked = hub.requests.length;
  await vscode.reload();
  await vscode.openChat();
  await vscode.runCommand('Outrigger: New Chat');
  await expect(vscode.chat.getByText('What shall we work on?')).toBeVisible();
  await enter(vscode, 'Still there?');
  await expectEnding(vscode, 'Hello from this window.');
  expect(hub.requests).toHaveLength(asked);
});

test(
  'a chat in a tab runs its model in the side bar, and its calls are run',
  { tag: '@webview' },
  async ({ launch, startHub }) => {
    const call = '<tool_call>{"name": "tools_search", "arguments": {"query": "read file"}}</tool_call>';
    const hub = await startHub({ 'test/caller': repository({ words: [call] }) });
    const vscode = await launch({ settings: embeddedSettings(hub, { id: 'caller', ...roomy }) });
    await vscode.openChat();
    await vscode.runCommand('Outrigger: Open Chat in Editor');
    await vscode.runCommand('View: Toggle Secondary Side Bar Visibility');
    await vscode.reload();
    await messageBox(vscode).fill('Read it.');
    const tab = (await (await messageBox(vscode).elementHandle())!.ownerFrame())!;
    await messageBox(vscode).press('Enter');
    await answerQuestion(vscode, 'Download');
    await expect(tab.getByText('Find tools for “read file”').last()).toBeVisible();
    await expect(vscode.page.locator('.part.auxiliarybar')).toBeVisible();
  },
);

test(
  'Stop, a switch and a lack of memory each end the worker @extra',
  { tag: '@webview' },
  async ({ launch, startHub }) => {
    const hub = await startHub({
      'test/endless': repository({ words: ['on ', 'and '], repeats: true }),
      'test/brief': repository({ words: ['Done.'] }),
      'test/greedy': repository({ words: ['Never.'], exhaustsMemory: true }),
    });
    const settings = embeddedSettings(
      hub,
      { id: 'endless', contextWindowTokens: 2_000_000, reservedOutputTokens: 1_000_000 },
      { id: 'brief', ...roomy },
      { id: 'greedy', ...roomy },
      { id: 'gemma', provider: 'litert', file: 'gemma.litertlm', reservedOutputTokens: 512, ...roomy },
    );
    const vscode = await launch({ settings });
    await vscode.openChat();

    await enter(vscode, 'Go on.');
    await answerQuestion(vscode, 'Download');
    await expect(lastRow(vscode)).toContainText('on and on and');
    expect(await modelWorkers(vscode)).toHaveLength(1);
    await button(vscode, 'Stop').click();
    await expect(button(vscode, 'Send')).toBeVisible();
    await expect.poll(() => modelWorkers(vscode)).toEqual([]);

    await enter(vscode, '/new');
    await expect(vscode.chat.getByRole('article')).toHaveCount(0);
    await enter(vscode, '/model brief');
    await expect(button(vscode, 'Model: test/brief')).toBeVisible();
    await enter(vscode, 'Be brief.');
    await answerQuestion(vscode, 'Download');
    await expectEnding(vscode, 'Done.');
    expect(await modelWorkers(vscode)).toHaveLength(1);
    await enter(vscode, '/model greedy');
    await expect(button(vscode, 'Model: test/greedy')).toBeVisible();
    await expect.poll(() => modelWorkers(vscode)).toEqual([]);

    await enter(vscode, 'Take it all.');
    await answerQuestion(vscode, 'Download');
    await expectEnding(vscode, 'There is not enough memory for greedy.');
    await expect.poll(() => modelWorkers(vscode)).toEqual([]);

    await enter(vscode, '/model gemma');
    await expect(button(vscode, 'Model: test/gemma')).toBeVisible();
    await enter(vscode, 'And you?');
    await expectEnding(vscode, 'gemma needs WebGPU, which this window does not have.');
    expect(hub.requests.filter(({ path }) => path.includes('gemma'))).toEqual([]);

    await vscode.runCommand('Outrigger: Remove Downloaded Models');
    await vscode.page.locator('.quick-input-list').getByText('test/brief q4').click();
    await vscode.page.getByRole('button', { name: 'OK', exact: true }).click();
    await expect(vscode.page.getByText('Removed 1 download.').first()).toBeVisible();
    await enter(vscode, '/model brief');
    await expect(button(vscode, 'Model: test/brief')).toBeVisible();
    await enter(vscode, 'Once more.');
    await expect(question(vscode)).toContainText('Download brief');
  },
);
