import * as z from 'zod';
import { blobId } from '../events';
import type { SaveOutcome } from '../python';
import { chatId } from './chat';
import { returns } from './method';

export const pythonRequests = {
  /** Writes an artifact's blob to a workspace path, as an edit that can be undone. Only `overwrite` replaces a file. */
  'python/saveArtifact': returns<SaveOutcome>()(
    z.object({ chatId, blob: blobId, path: z.string().trim().min(1).max(1000), overwrite: z.boolean().optional() }),
  ),
};
