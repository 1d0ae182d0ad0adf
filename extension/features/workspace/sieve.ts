import type { Needles } from './needles';

export interface SiftedFolder {
  /** A `file:` URI. */
  uri: string;
  /** How many regular files lie directly in it, wanted or not. */
  files: number;
}

/** Whether a file is saved as text within the size limit, and holds neither a needle nor the mark of a secret. */
export type IsRuledOut = (folder: SiftedFolder, name: string) => boolean;

/** A quick way to rule out files. Any other file is read, so it changes only the time that a search takes. */
export interface Sieve {
  /** The most characters that the URIs of one call may have together. */
  capacity: number;
  /** Never rejects. */
  sift(folders: SiftedFolder[], needles: Needles, signal: AbortSignal): Promise<IsRuledOut>;
}
