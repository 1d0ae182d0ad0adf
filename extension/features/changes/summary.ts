import * as z from 'zod';
import { changesSummary } from '../../../shared/contract/changes';

/** A file in which the user has taken something back. */
const takenBack = z.object({
  uri: z.string(),
  path: z.string(),
  /** The agent's changes to it, up to the last one that is undone. */
  changes: z.array(z.object({ row: z.int(), isUndone: z.boolean() })),
  partsUndone: z.int(),
});
export type TakenBack = z.infer<typeof takenBack>;

/** An index of a chat's records, so that neither opening it nor a step reads them. It can be rebuilt from them. */
export const summary = z.object({
  shown: changesSummary,
  takenBack: z.array(takenBack),
  /** The commands of which the user has at some time taken something back, and how much is undone now. */
  commands: z
    .array(z.object({ id: z.string(), row: z.int(), title: z.string(), undone: z.enum(['all', 'some']).optional() }))
    .optional(),
});
export type Summary = z.infer<typeof summary>;

export const NO_CHANGES: Summary = {
  shown: { hasRecords: false, fileCount: 0, undone: {}, filesRestored: {} },
  takenBack: [],
};
