import * as z from 'zod';
import { ask } from '../http/exchange';
import { ServerFailure } from '../http/failures';
import type { Connection, ModelSettings } from '../provider';
import { clientFor } from './client';

/** Room for an agent's work, without the memory that a model's whole window would take. */
const defaultContextTokens = 32_768;

const shown = z.object({
  capabilities: z.array(z.string()).nullish(),
  parameters: z.string().nullish(),
  model_info: z.record(z.string(), z.unknown()).nullish(),
});

export interface ModelFacts {
  contextTokens: number;
  /** Undefined where the server does not say. */
  hasTools?: boolean;
  thinks?: boolean;
  seesImages?: boolean;
}

export async function readModelFacts(
  connection: Connection,
  { model, contextWindowTokens }: ModelSettings,
  signal: AbortSignal,
): Promise<ModelFacts> {
  const { capabilities, parameters, model_info } = await ask({ connection }, signal, shown, (link) =>
    clientFor(link).show({ model }),
  ).catch((error: unknown): z.infer<typeof shown> => {
    // A proxy may pass only /api/chat. If the model itself is missing, that request says so.
    if (error instanceof ServerFailure && (error.status === 404 || error.status === 405)) return {};
    throw error;
  });
  const inModelfile = Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? '')?.[1]);
  const trained = Number(model_info?.[`${String(model_info['general.architecture'])}.context_length`]);
  return {
    contextTokens: contextWindowTokens ?? Math.min(inModelfile || defaultContextTokens, trained || Infinity),
    hasTools: capabilities?.includes('tools'),
    thinks: capabilities?.includes('thinking'),
    seesImages: capabilities?.includes('vision'),
  };
}
