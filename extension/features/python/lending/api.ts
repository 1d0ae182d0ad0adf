import * as z from 'zod';
import type { ApprovalRequest, PythonApi, PythonEvent, PythonOptions } from '../../../../api/outrigger';
import { messageOf } from '../../../../shared/errors';
import { unlessAborted } from '../../../core/abort';
import { ApiError, checked } from '../../../vscode/api-error';
import { LIMITS } from '../limits';
import type { PythonOperations } from '../operations';
import type { Operation } from '../operations/operation';
import { AlreadyExists } from '../operations/save';
import { inputOf, propose, withCancellation } from './proposal';

const callback = <Callback>() => z.custom<Callback>((given) => typeof given === 'function', 'must be a function');

const pythonOptions: z.ZodType<PythonOptions> = z
  .strictObject({
    approve: callback<PythonOptions['approve']>().optional(),
    onEvent: callback<PythonOptions['onEvent']>().optional(),
    signal: z.instanceof(AbortSignal).optional(),
    // Not copied, since its members are getters.
    cancellationToken: z
      .custom<PythonOptions['cancellationToken']>(
        (given) => typeof Object(given).onCancellationRequested === 'function',
        'must be a CancellationToken',
      )
      .optional(),
  })
  .default({});

/** Callers may be plain JavaScript, so no argument is taken for what its type says. All that they get is a copy. */
export function pythonApi(operations: PythonOperations, callerId: string): PythonApi {
  const owner = `extension:${callerId}`;

  async function call<Input, Result>(
    name: ApprovalRequest['operation'],
    operation: Operation<Input, Result>,
    request: unknown,
    options: unknown,
  ): Promise<Result> {
    const input = inputOf(operation, request, 'request');
    const { approve, onEvent, cancellationToken, signal: given } = checked(pythonOptions, options, 'options');
    return withCancellation(cancellationToken, async (cancelled) => {
      const signal = given ? AbortSignal.any([given, cancelled]) : cancelled;
      try {
        signal.throwIfAborted();
        const proposal = await propose(operation, input, owner);
        signal.throwIfAborted();
        const { effects: effect, title, details, cautions, code } = proposal;
        const asked = {
          operation: name,
          effect,
          input: input as object,
          limits: LIMITS,
          title,
          details,
          cautions,
          code,
        };
        await unlessAborted(assertApproved(approve, structuredClone(asked)), signal);
        return structuredClone(await proposal.run({ signal, onEvent: (event) => void tell(onEvent, event) }));
      } catch (error) {
        throw explain(error, signal);
      }
    });
  }

  return Object.freeze<PythonApi>({
    environment: async () => structuredClone(await (await propose(operations.environment, {}, owner)).run()),
    runCode: (request, options) => call('runCode', operations.runCode, request, options),
    runFile: (request, options) => call('runFile', operations.runFile, request, options),
    installPackages: (request, options) => call('installPackages', operations.installPackages, request, options),
    saveArtifacts: (request, options) => call('saveArtifacts', operations.saveArtifacts, request, options),
    reset: async (options) => void (await call('reset', operations.reset, {}, options)),
  });
}

async function assertApproved(approve: PythonOptions['approve'], request: ApprovalRequest): Promise<void> {
  const denial = (cause: string) => new ApiError('not-approved', `Nothing was done, because ${cause}`);
  if (!approve) throw denial('this call needs an approve callback.');
  let answer: unknown;
  try {
    answer = await approve(request);
  } catch (error) {
    throw denial(`the approval failed: ${messageOf(error)}`);
  }
  if (answer !== true) throw denial('it was not approved.');
}

async function tell(onEvent: PythonOptions['onEvent'], event: PythonEvent): Promise<void> {
  try {
    await onEvent?.(structuredClone(event));
  } catch {
    // A listener's fault is its own, and the run goes on.
  }
}

function explain(error: unknown, signal: AbortSignal): ApiError {
  if (error instanceof ApiError) return error;
  if (signal.aborted && error === signal.reason) return new ApiError('cancelled', 'The call was cancelled.');
  return new ApiError(error instanceof AlreadyExists ? 'already-exists' : 'failed', messageOf(error));
}
