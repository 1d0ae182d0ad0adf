import * as z from 'zod';
import type { Pull } from '../../../shared/ollama';
import { ask } from '../http/exchange';
import { guardedFetch } from '../http/guarded-fetch';
import type { Connection } from '../provider';
import { streamingClientFor } from './client';
import { linesOf } from './stream';

const pullLine = z.object({
  status: z.string(),
  digest: z.string().optional(),
  total: z.number().optional(),
  completed: z.number().optional(),
});

export type PullProgress = Pick<Pull, 'stage' | 'completed' | 'total'>;

/** The server stops when `signal` aborts, and keeps what it has for the next pull. */
export async function pullModel(
  connection: Connection,
  model: string,
  signal: AbortSignal,
  onProgress: (progress: PullProgress) => void,
): Promise<void> {
  const layers = new Map<string, { completed: number; total: number }>();
  const sum = (part: 'completed' | 'total') => [...layers.values()].reduce((bytes, layer) => bytes + layer[part], 0);
  await ask({ connection }, signal, z.void(), async (link) => {
    for await (const line of linesOf(connection, await streamingClientFor(link).pull({ model, stream: true }))) {
      const { digest, total = 0, completed = 0 } = pullLine.parse(line);
      if (digest) layers.set(digest, { completed, total });
      if (layers.size === 0) continue;
      onProgress({ stage: digest ? 'layers' : 'verifying', completed: sum('completed'), total: sum('total') });
    }
  });
}

/** Not through the SDK, because the answer has no body. */
export async function deleteModel(connection: Connection, model: string, signal: AbortSignal): Promise<void> {
  await guardedFetch(connection, { path: '/api/delete', method: 'DELETE', body: JSON.stringify({ model }), signal });
}
