import { createRequire } from 'node:module';
import { expect, it, onTestFinished, vi } from 'vitest';
import { startPythonIndex } from '../../../../e2e/servers/python-index';
import { lendingRig } from '../testing/lending-rig';
import { pythonApi } from './api';

const { cases } = createRequire(import.meta.url)('../../../../e2e/servers/python-extension/conformance.js');
const approved = { approve: () => true };

/** As much of `vscode.CancellationTokenSource` as the API knows. */
function cancellation() {
  const controller = new AbortController();
  const token = {
    get isCancellationRequested() {
      return controller.signal.aborted;
    },
    onCancellationRequested(listener) {
      controller.signal.addEventListener('abort', listener);
      return { dispose: () => controller.signal.removeEventListener('abort', listener) };
    },
  };
  return { token, cancel: () => controller.abort() };
}

it('passes the conformance suite', async () => {
  const index = await startPythonIndex();
  onTestFinished(() => index.close());
  const python = pythonApi((await lendingRig({}, index)).operations, 'acme.one');
  for (const [name, run] of Object.entries(cases)) {
    const outcome = await run(python, { cancellation }).then(() => 'passed', String);
    expect({ name, outcome }).toEqual({ name, outcome: 'passed' });
  }
});

it('runs what was approved, whatever the callbacks do, with variables for each caller', async () => {
  const { operations } = await lendingRig({ '.env': 'KEY=1', 'a.py': 'print("from the file")' });
  const [one, two] = ['acme.one', 'acme.two'].map((id) => pythonApi(operations, id));
  const request = { code: 'from browser_python import emit\nmine = 1\nemit([1])', files: ['.env'] };
  let asked;
  const result = await one.runCode(request, {
    approve(given) {
      asked = structuredClone(given);
      given.input.code = given.code = request.code = 'print("swapped")';
      given.limits.timeoutSeconds = 0;
      return true;
    },
    async onEvent(event) {
      event.value?.push(2);
      throw new Error('A fault of the listener');
    },
  });
  expect(asked).toMatchObject({
    operation: 'runCode',
    effect: { runsCode: true, workspaceRead: true, workspaceWrite: false },
    input: { files: ['.env'] },
    cautions: [expect.stringContaining('.env may hold secrets')],
  });
  expect(result).toMatchObject({ status: 'ok', stdout: '', emitted: [{ value: [1] }] });
  expect((await one.environment()).limits.timeoutSeconds).toBe(30);
  expect((await two.runCode({ code: '"mine" in dir()' }, approved)).value).toBe('False');
  expect((await two.runFile({ path: 'a.py' }, approved)).stdout).toBe('from the file\n');
});

it('refuses bad arguments without asking, and stops waiting for an approval once cancelled', async () => {
  const python = pythonApi((await lendingRig()).operations, 'acme.one');
  const approve = vi.fn(() => true);
  for (const [request, options, field] of [
    [{ code: 7 }, { approve }, 'request.code'],
    [{ code: '1', timeout: 5 }, { approve }, 'timeout'],
    [{ code: '1' }, { approve: true }, 'options.approve'],
    [{ code: '1' }, { approve, cancellationToken: null }, 'options.cancellationToken'],
  ]) {
    const refused = { code: 'invalid-argument', message: expect.stringContaining(field) };
    await expect(python.runCode(request, options)).rejects.toMatchObject(refused);
  }
  await expect(python.runFile({ path: '../a.py' }, { approve })).rejects.toThrow('outside the workspace');
  expect(approve).not.toHaveBeenCalled();

  const controller = new AbortController();
  const waiting = { signal: controller.signal, approve: () => new Promise(() => controller.abort()) };
  await expect(python.runCode({ code: '1' }, waiting)).rejects.toMatchObject({ code: 'cancelled' });
  expect((await python.environment()).generation).toBe(0);
});
