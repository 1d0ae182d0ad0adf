import * as z from 'zod';
import { blobId } from '../events';
import type { SubagentLine } from '../subagents';
import { chatId } from './chat';
import { returns } from './method';

export const subagentRequests = {
  /** `omitted` counts the earlier lines of a very long transcript. */
  'subagents/lines': returns<{ lines: SubagentLine[]; omitted: number }>()(z.object({ chatId, transcript: blobId })),
};
