// CommonJS in one file, which both extension hosts load without a build.
const vscode = require('vscode');

const tool = 'workspace_read_file';

const reader = {
  id: 'reader',
  name: 'Test Reader',
  family: 'reader',
  version: '1',
  maxInputTokens: 100_000,
  maxOutputTokens: 4096,
  capabilities: { toolCalling: true, imageInput: true },
};

/** Reads README.md, then answers with what the tool returned. Of an image it tells the type and size. */
function nextPart(messages, tools = []) {
  const image = messages.flatMap(({ content }) => content).find((part) => part instanceof vscode.LanguageModelDataPart);
  if (image) {
    const header = new DataView(Uint8Array.from(image.data).buffer);
    return new vscode.LanguageModelTextPart(
      `An ${image.mimeType} of ${header.getUint32(16)} by ${header.getUint32(20)}.`,
    );
  }
  const result = messages.at(-1).content.find((part) => part instanceof vscode.LanguageModelToolResultPart);
  if (!result) {
    if (!tools.some(({ name }) => name === tool)) throw new Error(`${tool} was not offered.`);
    return new vscode.LanguageModelToolCallPart('read-1', tool, { path: 'README.md' });
  }
  if (!messages.at(-2).content.some((part) => part.callId === result.callId)) {
    throw new Error(`No call comes before the result ${result.callId}.`);
  }
  return new vscode.LanguageModelTextPart(result.content.map((part) => part.value).join(''));
}

exports.activate = (context) => {
  const provider = {
    provideLanguageModelChatInformation: () => [reader],
    provideLanguageModelChatResponse: async (_model, messages, options, progress) =>
      progress.report(nextPart(messages, options.tools)),
    provideTokenCount: async (_model, text) => Math.ceil(JSON.stringify(text).length / 4),
  };
  context.subscriptions.push(vscode.lm.registerLanguageModelChatProvider('outrigger-test', provider));
};
