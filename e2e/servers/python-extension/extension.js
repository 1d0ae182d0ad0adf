// The Web Worker host loads one file, so the spec puts conformance.js, and with it `exports.cases`, before this one.
const vscode = require('vscode');

async function conform(extension) {
  const outrigger = await vscode.extensions.getExtension('outrigger.outrigger').activate();
  const { python } = await outrigger.getApi(1, extension);
  const host = { cancellation: () => new vscode.CancellationTokenSource() };
  const outcomes = {};
  for (const [name, run] of Object.entries(exports.cases)) {
    outcomes[name] = await run(python, host).then(() => 'passed', String);
  }
  return outcomes;
}

async function invoke({ name, input }, token) {
  try {
    const { content } = await vscode.lm.invokeTool(name, { input, toolInvocationToken: undefined }, token);
    return { text: content[0].value, data: JSON.parse(new TextDecoder().decode(content[1].data)) };
  } catch (error) {
    return { error: error.message };
  }
}

/** The spec gives the call in call.json, and reads the outcome from the file that it names. */
exports.activate = (context) => {
  const inFolder = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);
  const write = (name, value) =>
    vscode.workspace.fs.writeFile(inFolder(name), new TextEncoder().encode(JSON.stringify(value)));
  let cancellation;
  context.subscriptions.push(
    vscode.commands.registerCommand('caller.conform', async () => {
      await write('conformance.json', await conform(context.extension));
    }),
    vscode.commands.registerCommand('caller.invoke', async () => {
      const call = JSON.parse(new TextDecoder().decode(await vscode.workspace.fs.readFile(inFolder('call.json'))));
      cancellation = new vscode.CancellationTokenSource();
      await write(call.outcomeFile, await invoke(call, cancellation.token));
    }),
    vscode.commands.registerCommand('caller.cancel', () => cancellation.cancel()),
  );
};
