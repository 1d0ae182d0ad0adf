import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, type VsCode } from '../harness';
import { cases } from '../servers/python-extension/conformance';
import { startPythonIndex } from '../servers/python-index';

const source = (name: string) => readFileSync(join(__dirname, '../servers/python-extension', name), 'utf8');
const caller = {
  'package.json': source('package.json'),
  'extension.js': source('conformance.js') + source('extension.js'),
};

/** Starting Pyodide takes seconds, and several times that on a busy machine. */
const PATIENT = { timeout: 120_000 };
const REPORT = `from browser_python import artifact, emit
rows = open("rows.txt").read().split()
print("Counted", len(rows))
emit({"rows": len(rows)}, name="summary")
for name in ("count.txt", "copy.txt"):
    with open("/tmp/" + name, "w") as file:
        file.write(str(len(rows)))
    artifact("/tmp/" + name, "text/plain", name)
`;

const dialogOf = ({ page }: VsCode) => page.locator('.monaco-dialog-box');
const answer = (vscode: VsCode, name: string) => dialogOf(vscode).getByRole('button', { name, exact: true }).click();

async function outcomeIn(vscode: VsCode, file: string) {
  let outcome;
  await expect(async () => void (outcome = JSON.parse(await vscode.readFile(file)))).toPass({
    timeout: 240_000,
    intervals: [250],
  });
  return outcome;
}

test('another extension gets a Python that conforms, through the API and through vscode.lm @both', async ({
  launch,
}) => {
  test.slow();
  const index = await startPythonIndex();
  try {
    const settings = { 'outrigger.python.indexUrl': index.indexUrl, 'outrigger.python.pyodideUrl': index.pyodideUrl };
    const vscode = await launch({ settings, extensions: [caller] });
    await vscode.runCommand('Check Conformance');
    const allPassed = Object.fromEntries(Object.keys(cases).map((name) => [name, 'passed']));
    expect(await outcomeIn(vscode, 'conformance.json')).toEqual(allPassed);

    let calls = 0;
    async function invoke(name: string, input: object) {
      const outcomeFile = `outcome-${++calls}.json`;
      await writeFile(join(vscode.folder, 'call.json'), JSON.stringify({ name, input, outcomeFile }));
      await vscode.runCommand('Invoke the Tool');
      return () => outcomeIn(vscode, outcomeFile);
    }
    const environment = async () => (await (await invoke('python_environment', {}))()).data;

    const code = 'text = """\n```\n<b>&amp;</b>\n"""\nif text:\n    print(6 * 7)';
    const declined = await invoke('python_run_code', { code });
    await expect(dialogOf(vscode)).toBeVisible();
    expect((await dialogOf(vscode).innerText()).replaceAll('\u2007', ' ')).toContain(code);
    await answer(vscode, 'Cancel');
    expect(await declined()).toEqual({ error: 'Canceled' });
    expect(await environment()).toMatchObject({ isRunning: false });

    const allowed = await invoke('python_run_code', { code });
    await answer(vscode, 'Yes');
    expect(await allowed()).toMatchObject({ text: expect.stringContaining('42'), data: { stdout: '42\n' } });

    const endless = await invoke('python_run_code', { code: 'while True: pass', timeoutSeconds: 600 });
    await answer(vscode, 'Yes');
    await vscode.runCommand('Cancel the Tool');
    expect(await endless()).toEqual({ error: 'Canceled' });
    // It would wait for ever behind a loop that still ran.
    const next = await invoke('python_run_code', { code: '1 + 1' });
    await answer(vscode, 'Yes');
    expect(await next()).toMatchObject({ data: { value: '2' } });
  } finally {
    index.close();
  }
});

test('the Run button streams to the output channel, and its artifacts are saved @extra', async ({ launch }) => {
  test.slow();
  const loop = 'print("Looping")\nwhile True: pass';
  const vscode = await launch({
    files: { 'report.py': REPORT, 'loop.py': loop, 'rows.txt': 'a b c', 'count.txt': 'Mine' },
  });
  const { page, quickInput } = vscode;
  const output = page.locator('.part.panel .view-lines');
  const titleButton = (name: string) => page.locator('.editor-actions').getByRole('button', { name });
  async function enterPath(title: string, path: string) {
    await expect(page.locator('.quick-input-title')).toHaveText(title);
    await quickInput.fill(path);
    await quickInput.press('Enter');
  }

  await vscode.openFile('report.py');
  await titleButton('Run Active Python File').click();
  await expect(dialogOf(vscode)).toContainText('Run report.py?');
  await answer(vscode, 'Add Input File…');
  await page.getByRole('option', { name: 'rows.txt' }).click();
  await expect(dialogOf(vscode)).toContainText('Reads rows.txt');
  await answer(vscode, 'Run');
  await expect(output).toContainText('[Finished in', PATIENT);
  await expect(output).toContainText('Counted 3');
  await expect(output).toContainText('[Emitted summary] {"rows":3}');

  // A toast goes by itself, but stays in the list.
  await vscode.runCommand('Notifications: Show Notifications');
  await page.locator('.notifications-center').getByRole('button', { name: 'Save All…' }).click();
  await enterPath('Save All Artifacts', 'out');
  await expect
    .poll(() => Promise.all(['out/count.txt', 'out/copy.txt'].map((path) => vscode.readFile(path).catch(String))))
    .toEqual(['3', '3']);

  for (const choice of ['Cancel', 'Replace']) {
    await vscode.runCommand('Outrigger: Save Artifact to Workspace…');
    await page.getByRole('option', { name: /^count\.txt/ }).click();
    await enterPath('Save count.txt', 'count.txt');
    await expect(dialogOf(vscode)).toContainText('Replaces count.txt');
    expect(await vscode.readFile('count.txt')).toBe('Mine');
    await answer(vscode, choice);
  }
  await expect.poll(() => vscode.readFile('count.txt')).toBe('3');

  await vscode.openFile('loop.py');
  await vscode.runCommand('Outrigger: Run Active Python File');
  await answer(vscode, 'Run');
  await expect(output).toContainText('Looping');
  await titleButton('Stop Python File').click();
  await expect(output).toContainText('The next run starts clean');
  await expect(titleButton('Run Active Python File')).toBeVisible();
  await expect(page.locator('iframe.webview')).toHaveCount(0);
});

test('Restricted Mode runs no Python', { tag: '@node' }, async ({ launch }) => {
  const vscode = await launch({ files: { 'a.py': 'print(1)' }, untrusted: true });
  await vscode.openFile('a.py');
  await vscode.runCommand('Outrigger: Run Active Python File');
  await expect(dialogOf(vscode)).toContainText('Running Python needs a trusted workspace.');
});
