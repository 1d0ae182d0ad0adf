import type { Needles } from './needles';

/**
 * A quick way to rule out files below a folder. It names, by their paths from there, those that are saved as text within
 * the size limit and hold neither a needle nor the mark of a secret. Any file that it does not name is read, so it
 * changes only the time that a search takes. It never rejects.
 */
export type Sieve = (
  folderUri: string,
  needles: Needles,
  signal: AbortSignal,
  onRuledOut: (paths: string[]) => void,
) => Promise<void>;
