import * as z from 'zod';
import { byteSize } from '../../../../shared/amounts';
import { decodeText } from '../../../core/workspace/encoding';
import { assertSize } from '../../../core/workspace/text-file';
import type { RunRequest, RunResult } from '../interpreter';
import { LIMITS } from '../limits';
import { assertTrusted, NO_EFFECTS, type Caller, type Operation, type Prepared, type PythonParts } from './operation';
import { reportRun } from './report';
import { findInput, readInputs } from './staging';

const runSettings = {
  files: z
    .array(z.string().min(1))
    .max(LIMITS.stagedFiles)
    .optional()
    .describe('Workspace files to copy to /inputs/PATH for this run'),
  timeoutSeconds: z
    .number()
    .positive()
    .max(LIMITS.maxTimeoutSeconds)
    .optional()
    .describe(`Default ${LIMITS.timeoutSeconds}`),
};
const codeInput = z.object({ code: z.string().min(1), ...runSettings });
const fileInput = z.object({ path: z.string().min(1).describe('A workspace path or URI'), ...runSettings });

type RunCodeInput = z.infer<typeof codeInput>;
type RunFileInput = z.infer<typeof fileInput>;

export interface RunOutcome extends RunResult {
  /** `new`: its owner's first run in this window. `lost`: the worker of the owner's last run has ended since. */
  earlierState: 'new' | 'kept' | 'lost';
}

export interface PreparedRun extends Prepared<RunOutcome> {
  code: string;
  /** The workspace file that the code is from. */
  path?: string;
  /** The other staged files, below `/inputs`. */
  inputs: string[];
  timeoutSeconds: number;
}

interface RunOperations {
  runCode: Operation<RunCodeInput, RunOutcome, PreparedRun>;
  runFile: Operation<RunFileInput, RunOutcome, PreparedRun>;
}

export function runOperations({ interpreter, edits: { workspace } }: PythonParts): RunOperations {
  /** By owner, the worker of its last run. */
  const generations = new Map<string, number>();

  function ready(code: string, wanted: RunRequest): PreparedRun {
    const { program, owner, files, timeoutSeconds = LIMITS.timeoutSeconds } = wanted;
    const path = 'path' in program ? program.path : undefined;
    const inputs = files.filter((file) => file.path !== path);
    return {
      title: `Run ${path ?? 'Python'}`,
      effects: { ...NO_EFFECTS, runsCode: true, workspaceRead: files.length > 0 },
      details: [
        ...inputs.map((file) => `Reads ${file.path} (${byteSize(file.bytes.length)})`),
        `Ends after ${timeoutSeconds} s at most`,
      ],
      code,
      path,
      inputs: inputs.map((file) => file.path),
      timeoutSeconds,
      async run({ signal, onEvent } = {}) {
        let earlierState: RunOutcome['earlierState'] = 'kept';
        const result = await interpreter.run(
          { ...wanted, timeoutSeconds },
          {
            signal,
            onEvent(event) {
              if (event.type === 'started') earlierState = noteStart(owner);
              onEvent?.(event);
            },
          },
        );
        return { ...result, earlierState };
      },
    };
  }

  function noteStart(owner: string): RunOutcome['earlierState'] {
    const [last, { generation }] = [generations.get(owner), interpreter.environment()];
    generations.set(owner, generation);
    if (last === undefined) return 'new';
    return last === generation ? 'kept' : 'lost';
  }

  async function stage(paths: string[], caller: Caller) {
    assertTrusted(workspace, 'Running Python');
    return Promise.all(paths.map((path) => findInput(workspace, path, caller)));
  }

  return {
    runCode: {
      name: 'run_code',
      description:
        'Run Python code, to calculate, analyze data such as CSV or JSON, or plot a chart. No Python need be installed. ' +
        'It has no network, subprocesses or workspace: list what it reads in files, and open /inputs/PATH. ' +
        'Variables last between runs. `from browser_python import emit, artifact`: emit(records, name=...) shows a ' +
        'table, and artifact("/tmp/out.csv", "text/csv", "out.csv") keeps a file to show or save.',
      schema: codeInput,
      async prepare({ code, files = [], timeoutSeconds }, caller) {
        assertSize('The code', new TextEncoder().encode(code).length, LIMITS.codeBytes);
        const staged = await readInputs(workspace, await stage(files, caller), caller);
        return ready(code, { program: { code }, owner: caller.owner, files: staged, timeoutSeconds });
      },
      report: reportRun,
    },
    runFile: {
      name: 'run_file',
      description:
        'Run a Python script of the workspace, with variables of its own. It has no network, subprocesses or ' +
        'workspace: list the data and modules that it needs in files, which appear at /inputs/PATH.',
      schema: fileInput,
      async prepare({ path, files = [], timeoutSeconds }, caller) {
        const inputs = await stage([path, ...files], caller);
        const script = inputs[0]!;
        assertSize(script.path, script.size, LIMITS.codeBytes);
        const staged = await readInputs(workspace, inputs, caller);
        const code = await decodeText(workspace, script.file.uri, staged[0]!.bytes);
        if (code === undefined) throw new Error(`${script.path} is a binary file.`);
        return ready(code, { program: { path: script.path }, owner: caller.owner, files: staged, timeoutSeconds });
      },
      report: reportRun,
    },
  };
}
