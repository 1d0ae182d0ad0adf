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
  /** Its template has a place for a suffix. */
  fills?: boolean;
}

/** What /api/show says of a model. Each part is undefined where the server does not say. */
export interface ShownModel {
  capabilities?: string[];
  trainedTokens?: number;
  modelfileTokens?: number;
}

export async function showModel(connection: Connection, model: string, signal: AbortSignal): Promise<ShownModel> {
  const { capabilities, parameters, model_info } = await ask({ connection }, signal, shown, (link) =>
    clientFor(link).show({ model }),
  );
  return {
    capabilities: capabilities ?? undefined,
    trainedTokens: Number(model_info?.[`${String(model_info['general.architecture'])}.context_length`]) || undefined,
    modelfileTokens: Number(/^num_ctx\s+(\d+)/m.exec(parameters ?? '')?.[1]) || undefined,
  };
}

export async function readModelFacts(
  connection: Connection,
  { model, contextWindowTokens, preferredWindowTokens }: ModelSettings,
  signal: AbortSignal,
): Promise<ModelFacts> {
  const { capabilities, trainedTokens, modelfileTokens } = await showModel(connection, model, signal).catch(
    (error: unknown): ShownModel => {
      // A proxy may pass only /api/chat.
      const isUnserved = error instanceof ServerFailure && (error.status === 404 || error.status === 405);
      if (isUnserved && !error.says(/model .* not found/)) return {};
      throw error;
    },
  );
  const wanted = preferredWindowTokens ?? modelfileTokens ?? defaultContextTokens;
  return {
    contextTokens: contextWindowTokens ?? Math.min(wanted, trainedTokens ?? Infinity),
    hasTools: capabilities?.includes('tools'),
    thinks: capabilities?.includes('thinking'),
    seesImages: capabilities?.includes('vision'),
    fills: capabilities?.includes('insert'),
  };
}
