import { sleep } from '../../core/abort';
import { Pace } from '../../core/workspace/pace';
import { segmentsBelow } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import { placeOf, prefixOf, type Listing, type NamedEntry, type WalkedEntry } from '../../core/workspace/walk';
import type { Workspace } from '../../core/workspace/workspace';
import type { Coverage } from './coverage';
import type { Needles } from './needles';
import { isNotebook } from './notebook/is-notebook';
import type { Scope } from './scope';
import type { Sieve } from './sieve';

/** After this the files are read while the sieve goes on, since the first few may hold enough matches. */
const SIEVE_WAIT_MS = 2000;

/** What was left out comes in its place among the files, so that a search which stops early always says the same. */
export type Note = (coverage: Coverage) => void;

interface Candidate {
  path: string;
  listing: Listing;
  entry: NamedEntry;
  /** Its saved bytes do not tell what a search would say of it. */
  mustBeRead: boolean;
}

/** The files that may hold a match, in the walk's order. */
export async function* filesToSearch(
  workspace: Workspace,
  scope: Scope,
  { sieve, needles }: { sieve?: Sieve; needles?: Needles },
  signal: AbortSignal,
): AsyncGenerator<WalkedEntry | Note> {
  const ending = new AbortController();
  const ruledOut = new Set<string>();
  const sift = async (sifter: Sieve, wanted: Needles) => {
    const runs = scope.starts().map((start) => {
      const prefix = prefixOf(start);
      return sifter(start.uri, wanted, ending.signal, (paths) => paths.forEach((path) => ruledOut.add(prefix + path)));
    });
    const patience = sleep(SIEVE_WAIT_MS, AbortSignal.any([signal, ending.signal])).catch(() => {});
    await Promise.race([Promise.all(runs), patience]);
  };
  let isSifted = !sieve || !needles;
  const sifting = sieve && needles && sift(sieve, needles).then(() => (isSifted = true));

  const held: (Candidate | Note)[] = [];
  const pace = new Pace(signal);
  async function* release(): AsyncGenerator<WalkedEntry | Note> {
    for (const [index, next] of held.splice(0).entries()) {
      if (index % 1024 === 0 && pace.isDue()) await pace.rest();
      if (typeof next === 'function') yield next;
      else if (next.mustBeRead || !ruledOut.has(next.path)) yield placeOf(workspace, next.listing, next.entry);
    }
  }

  const notes = {
    skip: (path: string, reason: string) => void held.push((coverage) => coverage.skip(path, reason)),
    truncate: (when: string) => void held.push((coverage) => coverage.truncate(when)),
  };
  const unsavedNames = new Set(
    workspace
      .unsavedUris()
      .flatMap((uri) => workspace.folders().map((folder) => segmentsBelow(folder.uri, uri)?.at(-1))),
  );
  try {
    for await (const listing of scope.listings(notes, signal)) {
      for (const entry of listing.entries) {
        const { name, kind, isLink } = entry;
        const path = listing.prefix + name;
        if (isLink) notes.skip(path, 'links');
        else if (kind !== 'folder') {
          const mustBeRead = unsavedNames.has(name) || isNotebook({ path: name }) || isLikelySecret(name, '');
          held.push({ path, listing, entry, mustBeRead });
        }
      }
      if (isSifted) yield* release();
    }
    await sifting;
    yield* release();
  } finally {
    ending.abort();
  }
}
