import type { PythonPackagesCardData } from '../../../../shared/python';
import { proposeChanges } from '../../../core/edits/propose';
import type { PreparedCall, Tool, ToolContext } from '../../../core/tool';
import { pythonOperations } from '../operations';
import type { Operation, Prepared, PythonParts } from '../operations/operation';
import { runCall } from './run-call';

/** It may first wait for a run of another chat, which can take ten minutes. */
const INSTALL_DEADLINE_MS = 20 * 60_000;

export function pythonTools(parts: PythonParts): Tool[] {
  const { environment, runCode, runFile, installPackages, saveArtifacts, reset } = pythonOperations(parts);
  return [
    toolFor(environment, 'read', plainCall),
    toolFor(runCode, 'execute', (...given) => runCall(parts.interpreter, ...given)),
    toolFor(runFile, 'execute', (...given) => runCall(parts.interpreter, ...given)),
    // Not `network`, which Ask and Plan mode let through: a package is code that will run.
    toolFor(installPackages, 'execute', (prepared, report) => ({
      ...plainCall(prepared, report),
      card: { kind: 'python-packages', data: { packages: prepared.packages } satisfies PythonPackagesCardData },
      asksInAuto: true,
      deadlineMs: INSTALL_DEADLINE_MS,
    })),
    toolFor(saveArtifacts, 'write', ({ changes }, _, context) => {
      if (changes.length === 0) throw new Error('The workspace already has exactly this, so there is nothing to save.');
      return proposeChanges(parts.edits, changes, context);
    }),
    toolFor(reset, 'execute', plainCall),
  ];
}

function toolFor<Input, Result, Ready extends Prepared<Result>>(
  { name, description, schema, prepare, report }: Operation<Input, Result, Ready>,
  effect: Tool['effect'],
  asCall: (
    prepared: Ready,
    report: (result: Result) => string,
    context: ToolContext,
  ) => PreparedCall | Promise<PreparedCall>,
): Tool<Input> {
  return {
    name: `python/${name}`,
    specialty: 'python',
    description,
    schema,
    effect,
    async prepare(input, context) {
      const { chatId: owner, scope, caution } = context;
      return asCall(await prepare(input, { owner, scope, caution }), report, context);
    },
  };
}

function plainCall<Result>({ title, run }: Prepared<Result>, report: (result: Result) => string): PreparedCall {
  return { title, run: async ({ signal }) => ({ content: report(await run({ signal })) }) };
}
