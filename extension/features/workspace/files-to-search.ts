import { Pace } from '../../core/workspace/pace';
import { pathAfter, segmentsBelow } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import { placeOf, type Listing, type NamedEntry, type WalkedEntry } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import type { Coverage } from './coverage';
import type { Needles } from './needles';
import { isNotebook } from './notebook/is-notebook';
import type { Scope } from './scope';
import type { IsRuledOut, Sieve, SiftedFolder } from './sieve';

/** Batches start small and double, since the first few files may hold enough matches. */
const FIRST_BATCH_CHARACTERS = 16_000;
/** How many files the sieve gets through while we would read one. It reads whole folders, ignored files and all. */
const SIEVE_SPEED = 10;
/** A larger folder is listed in parts, so one part cannot tell how many of its files are wanted. */
const MANY_FILES = 500;

/** What was left out comes in its place among the files, so that a search which stops early always says the same. */
export type Note = (coverage: Coverage) => void;

/** A stretch of the walk, which waits for one answer of the sieve. */
interface Batch {
  steps: (Note | { listing: Listing; folder?: SiftedFolder })[];
  folders: Map<string, SiftedFolder>;
  characters: number;
  answer?: Promise<IsRuledOut>;
}

const newBatch = (): Batch => ({ steps: [], folders: new Map(), characters: 0 });
const isFile = ({ kind, isLink }: NamedEntry) => kind === 'file' && !isLink;

/** The files that may hold a match, in the walk's order. */
export async function* filesToSearch(
  workspace: Workspace,
  scope: Scope,
  { sieve, needles }: { sieve?: Sieve; needles?: Needles },
  signal: AbortSignal,
): AsyncGenerator<WalkedEntry | Note> {
  const pace = new Pace(signal);
  const unsavedNames = new Set(
    workspace
      .unsavedUris()
      .flatMap((uri) => workspace.folders().map((folder) => segmentsBelow(folder.uri, uri)?.at(-1))),
  );
  /** Its saved bytes do not tell what a search would say of it. */
  const mustBeRead = ({ name, kind }: NamedEntry) =>
    kind !== 'file' || unsavedNames.has(name) || isNotebook({ path: name }) || isLikelySecret(name, '');

  async function* release({ steps, answer }: Batch): AsyncGenerator<WalkedEntry | Note> {
    const isRuledOut = await answer;
    for (const step of steps) {
      if (pace.isDue()) await pace.rest();
      if (typeof step === 'function') {
        yield step;
        continue;
      }
      const { listing, folder } = step;
      for (const entry of listing.entries) {
        if (entry.isLink) yield (coverage) => coverage.skip(pathAfter(listing.prefix, entry.name), 'links');
        else if (entry.kind === 'folder') continue;
        else if (!folder || !isRuledOut?.(folder, entry.name) || mustBeRead(entry)) {
          yield placeOf(workspace, listing, entry);
        }
      }
    }
  }

  const ending = new AbortController();
  const send = (full: Batch): Batch => {
    if (!sieve || !needles || full.folders.size === 0) return full;
    const answer = sieve.sift([...full.folders.values()], needles, AbortSignal.any([signal, ending.signal]));
    return { ...full, answer };
  };
  let [sent, batch] = [newBatch(), newBatch()];
  let room = FIRST_BATCH_CHARACTERS;
  const notes = {
    skip: (path: string, reason: string) => void batch.steps.push((coverage) => coverage.skip(path, reason)),
    truncate: (when: string) => void batch.steps.push((coverage) => coverage.truncate(when)),
  };
  try {
    for await (const listing of scope.listings(notes, signal)) {
      const { uri } = listing.place;
      let folder = batch.folders.get(uri);
      if (!folder && sieve && needles && isWorthSifting(listing)) {
        if (batch.characters + uri.length > room) {
          // The sieve works on one batch while the one before is read, and the next is walked.
          const before = sent;
          [sent, batch] = [send(batch), newBatch()];
          room = Math.min(2 * room, sieve.capacity);
          yield* release(before);
        }
        folder = { uri, files: listing.all.filter(isFile).length };
        batch.folders.set(uri, folder);
        batch.characters += uri.length;
      }
      batch.steps.push({ listing, folder });
      if (batch.folders.size > 0) continue;
      yield* release(batch);
      batch = newBatch();
    }
    const last = send(batch);
    yield* release(sent);
    yield* release(last);
  } finally {
    ending.abort();
  }
}

function isWorthSifting({ place, entries, all }: Listing): boolean {
  // A walk that began at a file has not listed its folder.
  if (all.length < 2 || !place.uri.startsWith('file:')) return false;
  const wanted = entries.filter(isFile).length;
  return wanted * SIEVE_SPEED > Math.min(all.filter(isFile).length, MANY_FILES);
}
