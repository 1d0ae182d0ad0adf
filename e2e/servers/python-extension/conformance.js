// The conformance suite of `api.python`. It imports nothing, so the same text runs under Vitest and in both extension hosts.
// Its cases run in order, on a Python that has not started, with the sample index and an empty workspace folder.

const approved = { approve: async () => true };
const MAKE_ARTIFACT = `
from browser_python import artifact
with open("/tmp/out.csv", "w") as file:
    file.write("n\\n7\\n")
artifact("/tmp/out.csv", "text/csv", "out.csv")
`;

function same(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`Expected ${wanted}, but got ${got}`);
}

function holds(text, pattern) {
  if (!pattern.test(text)) throw new Error(`Expected ${pattern}, but got ${JSON.stringify(text)}`);
}

async function refusal(work, code) {
  const error = await work.then(
    () => new Error('It was not refused.'),
    (thrown) => thrown,
  );
  if (error.name !== 'OutriggerError') throw error;
  same(error.code, code);
  return error.message;
}

async function valueOf(python, code, settings) {
  const { error, value } = await python.runCode({ code, ...settings }, approved);
  same(error, undefined);
  return value;
}

/** @type {Record<string, (python: import('../../../api/outrigger').PythonApi, host: { cancellation(): any }) => Promise<void>>} */
exports.cases = {
  async 'an effect that is not approved is denied before any worker starts'(python) {
    const answers = [() => false, () => 'yes', async () => undefined, () => Promise.reject(new Error('No dialog'))];
    for (const options of [undefined, {}, ...answers.map((approve) => ({ approve }))]) {
      await refusal(python.runCode({ code: 'print(1)' }, options), 'not-approved');
      await refusal(python.installPackages({ packages: ['tiny-greeter==1.0.0'] }, options), 'not-approved');
      await refusal(python.reset(options), 'not-approved');
    }
    const { isRunning, generation } = await python.environment();
    same({ isRunning, generation }, { isRunning: false, generation: 0 });
  },

  async 'the environment is clean, and is the one that runs'(python) {
    const { packages, artifacts, pythonVersion } = await python.environment();
    same([packages, artifacts], [[], []]);
    same(await valueOf(python, '[name for name in dir() if not name.startswith("__")]'), '[]');
    same(await valueOf(python, 'import platform\nplatform.python_version()'), `'${pythonVersion}'`);
  },

  async 'output streams, and values come back'(python) {
    const code = `import sys
from browser_python import emit
print("héllo")
print("careful", file=sys.stderr)
emit({"total": 45}, name="summary")
sum(range(10))`;
    const events = [];
    const result = await python.runCode({ code }, { ...approved, onEvent: (event) => events.push(event) });
    same([result.status, result.stdout, result.stderr, result.value], ['ok', 'héllo\n', 'careful\n', '45']);
    same(
      result.emitted.map(({ name, value }) => [name, value]),
      [['summary', { total: 45 }]],
    );
    same([...new Set(events.map(({ type }) => type))], ['started', 'stdout', 'stderr', 'emit']);
  },

  async 'a traceback points at the caller’s line, and the variables stay'(python) {
    const { status, error } = await python.runCode({ code: 'kept = 3\nkept / 0' }, approved);
    same(status, 'error');
    holds(error.traceback, /line 2[^]*kept \/ 0[^]*ZeroDivisionError/);
    same(await valueOf(python, 'kept'), '3');
  },

  async 'an artifact is saved only with approval, replaces only on request, and is staged for one run'(python) {
    const [made] = (await python.runCode({ code: MAKE_ARTIFACT }, approved)).artifacts;
    same([made.name, made.mediaType, made.size], ['out.csv', 'text/csv', 4]);
    const request = { artifacts: [{ artifactId: made.id, workspacePath: 'made/out.csv' }] };
    await refusal(python.saveArtifacts(request), 'not-approved');
    const { saved } = await python.saveArtifacts(request, { approve: ({ effect }) => effect.workspaceWrite });
    same([saved[0].path, saved[0].replaced], ['made/out.csv', false]);
    await refusal(python.saveArtifacts(request, approved), 'already-exists');
    same((await python.saveArtifacts({ ...request, overwrite: true }, approved)).saved[0].replaced, true);

    same(await valueOf(python, 'open("/inputs/made/out.csv").read()', { files: ['made/out.csv'] }), "'n\\n7\\n'");
    same(await valueOf(python, 'import os\nos.path.exists("/inputs/made/out.csv")'), 'False');
  },

  async 'a pinned wheel is installed, and a native or unpinned one is refused'(python) {
    const install = (...packages) => python.installPackages({ packages }, approved);
    holds(await refusal(install('native-only==1.0.0'), 'failed'), /native wheels/);
    holds(await refusal(install('tiny-greeter'), 'failed'), /name==version/);
    holds(await refusal(install('loud-greeter==2.0.0'), 'failed'), /tiny-greeter/);
    const { packages } = await install('tiny-greeter==1.0.0');
    same(
      packages.map(({ name, version }) => `${name}==${version}`),
      ['tiny-greeter==1.0.0'],
    );
    same(await valueOf(python, 'import tiny_greeter\ntiny_greeter.greet("Ada")'), "'Hello, Ada!'");
  },

  async 'reset drops the variables, packages and artifacts'(python) {
    await python.reset(approved);
    const { isRunning, packages, artifacts } = await python.environment();
    same([isRunning, packages, artifacts], [false, [], []]);
    const code = 'from importlib.util import find_spec\n"kept" in dir(), find_spec("tiny_greeter")';
    same(await valueOf(python, code), '(False, None)');
  },

  async 'an endless loop is stopped, and the next run starts clean'(python, host) {
    const source = host.cancellation();
    const onEvent = ({ type }) => type === 'stdout' && source.cancel();
    const options = { ...approved, onEvent, cancellationToken: source.token };
    const code = 'kept = 1\nprint("looping")\nwhile True: pass';
    same((await python.runCode({ code, timeoutSeconds: 600 }, options)).status, 'cancelled');
    await refusal(python.runCode({ code }, options), 'cancelled');
    same(await valueOf(python, '"kept" in dir()'), 'False');
    same((await python.runCode({ code, timeoutSeconds: 0.2 }, approved)).status, 'timeout');
    same((await python.environment()).isRunning, false);
  },
};
