import * as z from 'zod';
import type { PythonOptions } from '../../../../api/outrigger';
import { checked } from '../../../vscode/api-error';
import type { Operation, Prepared } from '../operations/operation';

export type Proposal<Ready extends Prepared<unknown> = Prepared<unknown>> = Ready & { cautions: string[] };

/** Prepares an operation outside any chat, where no gate hears its cautions. */
export async function propose<Input, Ready extends Prepared<unknown>>(
  operation: Pick<Operation<Input, unknown, Ready>, 'prepare'>,
  input: Input,
  owner: string,
): Promise<Proposal<Ready>> {
  const cautions = new Set<string>();
  const prepared = await operation.prepare(input, { owner, caution: (reason) => cautions.add(reason) });
  return { ...prepared, cautions: [...cautions] };
}

/** A copy of what another extension gave. An unknown field is refused, since it may be a limit that the caller counts on. */
export function inputOf<Input>({ schema }: Pick<Operation<Input>, 'schema'>, given: unknown, name: string): Input {
  const strict: z.ZodType = schema instanceof z.ZodObject ? schema.strict() : schema;
  return checked(strict, given, name) as Input;
}

export async function withCancellation<Value>(
  token: PythonOptions['cancellationToken'],
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<Value> {
  const controller = new AbortController();
  if (token?.isCancellationRequested) controller.abort();
  const listener = token?.onCancellationRequested(() => controller.abort());
  try {
    return await work(controller.signal);
  } finally {
    listener?.dispose();
  }
}
