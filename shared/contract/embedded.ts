import * as z from 'zod';
import type { WorkerCall, WorkerKind } from '../embedded';
import { returns } from './method';

export const embeddedRequests = {
  /** The call that waits for the report checks it, since it knows what its result should be. */
  'embedded/report': returns()(z.object({ worker: z.string(), report: z.unknown() })),
};

export interface EmbeddedNotifications {
  /** A worker starts with its first call. */
  'embedded/call': { worker: string; kind: WorkerKind; call: WorkerCall };
  'embedded/end': { worker: string };
}
