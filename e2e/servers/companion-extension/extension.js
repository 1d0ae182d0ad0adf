// CommonJS in one file, which both extension hosts load without a build.
const vscode = require('vscode');

/** A grey PNG of 32 by 32 pixels. */
const CHART =
  'iVBORw0KGgoAAAANSUhEUgAAACAAAAAgCAAAAABWESUoAAAAFklEQVR42mNoIAAYRhWMKhhVMFIVAABCAAAfN5c2AAAAAABJRU5ErkJggg==';

const tideTable = {
  invoke({ input: { harbour } }) {
    if (harbour === 'Atlantis') {
      const error = { code: 'NO_HARBOUR', message: 'It sank.', recoverable: true, details: { nearest: 'Brest' } };
      throw new Error(JSON.stringify({ ok: false, error }));
    }
    const chart = Uint8Array.from(atob(CHART), (character) => character.charCodeAt(0));
    return new vscode.LanguageModelToolResult([
      new vscode.LanguageModelTextPart(`High tide at ${harbour} is at noon.`),
      vscode.LanguageModelDataPart.json({ metres: 6.5 }),
      vscode.LanguageModelDataPart.image(chart, 'image/png'),
    ]);
  },
};

function bookMooring(status) {
  return {
    prepareInvocation: () => ({ confirmationMessages: { title: 'Book the mooring?', message: 'It costs money.' } }),
    invoke(_options, token) {
      status.text = 'Booking';
      token.onCancellationRequested(() => (status.text = 'Booking cancelled'));
      return new Promise(() => {});
    },
  };
}

async function ask(extension) {
  /** @type {import('../../../api/outrigger').OutriggerExports} */
  const outrigger = await vscode.extensions.getExtension('outrigger.outrigger').activate();
  const api = await outrigger.getApi(1, extension);
  const [{ id: profile }] = await api.listProfiles();
  let text = '';
  for await (const event of api.streamCompletion({ profile, messages: [{ role: 'user', text: 'The tide?' }] })) {
    if (event.type === 'text') text += event.text;
  }
  const questions = [{ type: 'predicate', instructions: 'Is the tide rising?' }];
  const { answers } = await api.decide({ profile, input: text, questions }, { signal: new AbortController().signal });
  return `${text} ${answers[0].probability}`;
}

exports.activate = (context) => {
  const status = vscode.window.createStatusBarItem();
  status.text = 'Started';
  status.show();
  context.subscriptions.push(
    status,
    vscode.lm.registerTool('tide_table', tideTable),
    vscode.lm.registerTool('book_mooring', bookMooring(status)),
    vscode.commands.registerCommand('companion.ask', async () => {
      status.text = await ask(context.extension).catch((error) => `${error.name} ${error.code}`);
    }),
  );
};
