const vscode = require('vscode');

const inWorkspace = (name) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, name);

exports.activate = (context) => {
  vscode.window.registerWebviewViewProvider('bare.view', {
    resolveWebviewView({ webview }) {
      webview.options = { enableScripts: true };
      webview.html = '<!doctype html><textarea autofocus></textarea>';
    },
  });
  vscode.commands.registerCommand('bench.open', () => vscode.commands.executeCommand('bare.view.focus'));
  vscode.commands.registerCommand('bench.probe', () => probe(context));
  vscode.commands.registerCommand('bench.loop', loop);
  vscode.commands.registerCommand('bench.python', () => runPython(context.extension));
  let completions;
  vscode.commands.registerCommand('bench.completions', async () => {
    completions = completions ? void completions.dispose() : await provideCompletions();
  });
  let stopWatching;
  vscode.commands.registerCommand('bench.watch', () => void (stopWatching = watch()));
  vscode.commands.registerCommand('bench.stopWatching', () => stopWatching());
};

/** On the Node host only. */
async function probe(context) {
  require('node:v8').setFlagsFromString('--expose-gc');
  require('node:vm').runInNewContext('gc')();
  const facts = {
    heap: process.memoryUsage().heapUsed,
    storage: vscode.Uri.joinPath(context.storageUri, '..', 'outrigger.outrigger').fsPath,
    modules: Object.keys(require.cache).filter((path) => path.includes('outrigger.outrigger')),
  };
  await vscode.workspace.fs.writeFile(inWorkspace('probe.json'), new TextEncoder().encode(JSON.stringify(facts)));
}

/** Sends a run's requests again. Each is the last one, less the two messages of every later step. */
async function loop() {
  const { url, steps, last } = JSON.parse(
    new TextDecoder().decode(await vscode.workspace.fs.readFile(inWorkspace('loop.json'))),
  );
  for (let left = steps; left >= 0; left--) {
    const body = JSON.stringify({ ...last, messages: last.messages.slice(0, last.messages.length - 2 * left) });
    const response = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
    await response.text();
  }
}

/** Waits as Outrigger does, then sends one of its requests as it was. It reads no text, rule or key. */
async function provideCompletions() {
  const { url, body, delayMs } = JSON.parse(
    new TextDecoder().decode(await vscode.workspace.fs.readFile(inWorkspace('completion.json'))),
  );
  return vscode.languages.registerInlineCompletionItemProvider('*', {
    async provideInlineCompletionItems(_document, position) {
      if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
      const response = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
      const { content } = JSON.parse(/\{.*/.exec(await response.text())[0]).choices[0].delta;
      return [new vscode.InlineCompletionItem(content, new vscode.Range(position, position))];
    },
  });
}

/** Times each program through Outrigger's API. */
async function runPython(extension) {
  const programs = JSON.parse(new TextDecoder().decode(await vscode.workspace.fs.readFile(inWorkspace('python.json'))));
  const { python } = await (
    await vscode.extensions.getExtension('outrigger.outrigger').activate()
  ).getApi(1, extension);
  const runs = [];
  for (const code of programs) {
    const startedAt = performance.now();
    const { stdout } = await python.runCode({ code }, { approve: async () => true });
    runs.push({ ms: performance.now() - startedAt, stdout });
  }
  await vscode.workspace.fs.writeFile(inWorkspace('python-runs.json'), new TextEncoder().encode(JSON.stringify(runs)));
}

/** On the Node host only: the longest wait of a timer, and the most resident memory. */
function watch() {
  const startMb = process.memoryUsage.rss() / 1e6;
  const facts = { longestTask: 0, longestWork: 0, startMb, peakMb: startMb };
  let last = readClocks();
  const ticks = setInterval(() => {
    const next = readClocks();
    facts.longestTask = Math.max(facts.longestTask, next.wall - last.wall);
    // Other programs lengthen the first figure, and this process's other threads the second.
    facts.longestWork = Math.max(facts.longestWork, Math.min(next.wall - last.wall, next.processor - last.processor));
    last = next;
  }, 1);
  const samples = setInterval(() => (facts.peakMb = Math.max(facts.peakMb, process.memoryUsage.rss() / 1e6)), 50);
  return () => {
    [ticks, samples].forEach(clearInterval);
    return vscode.workspace.fs.writeFile(inWorkspace('watched.json'), new TextEncoder().encode(JSON.stringify(facts)));
  };
}

function readClocks() {
  const { user, system } = process.cpuUsage();
  return { wall: performance.now(), processor: (user + system) / 1000 };
}
