import type { Reference } from '../../../shared/attachments';
import type { Found } from '../../../shared/contract/attachments';
import { messageOf } from '../../../shared/errors';
import type { Scope } from '../../../shared/permissions';
import { unlessAborted } from '../../core/abort';
import { isIgnoredFile } from '../../core/workspace/ignored-file';
import { Pace } from '../../core/workspace/pace';
import { locate, pathIn } from '../../core/workspace/paths';
import { isLikelySecret } from '../../core/workspace/secrets';
import { isHiddenUri } from '../../core/workspace/uri-guards';
import { walk } from '../../core/workspace/walk';
import { fuzzyScore } from './fuzzy';
import type { Parts } from './parts';
import { RESTRICTED } from './reach';

const MOST_NAMES = 100_000;
const WALK_MS = 20_000;
/** After this long without a search, the next one lists the files afresh. */
const KEPT_MS = 5000;
/** A search answers from the names listed by then. */
const PATIENCE_MS = 300;
const SHOWN = { files: 20, symbols: 8, resources: 12 };

interface Listing {
  names: Reference[];
  isWhole: boolean;
  problem?: string;
  done: Promise<void>;
}

/** Finds files, folders and symbols by a few of their letters. */
export class Finder {
  private listing?: Listing;
  private expiry?: ReturnType<typeof setTimeout>;

  constructor(private readonly parts: Pick<Parts, 'workspace' | 'editor' | 'facts'>) {}

  async files(query: string, scope?: Scope): Promise<Found> {
    if (scope?.kind === 'file') {
      const matches = await this.best([{ ...scope, isChosen: true }], query, 1);
      return { matches, limit: `This chat is limited to ${scope.path}.` };
    }
    if (!this.parts.workspace.isTrusted()) return { matches: [], limit: RESTRICTED };
    const listing = this.list();
    const isGrowing = await unlessAborted(listing.done, AbortSignal.timeout(PATIENCE_MS)).then(
      () => false,
      () => true,
    );
    const searched = `Only ${listing.names.length} names were searched${isGrowing ? ' so far' : ''}.`;
    const limit = listing.isWhole ? undefined : `${searched} ${listing.problem ?? ''}`.trim();
    return { matches: await this.best([...listing.names], query, SHOWN.files), limit, isGrowing };
  }

  async symbols(query: string, scope?: Scope): Promise<Found> {
    const { workspace, editor } = this.parts;
    if (query.length < 2 || query.includes('/') || !workspace.isTrusted()) return { matches: [] };
    const symbols = await unlessAborted(editor.symbols(query), AbortSignal.timeout(WALK_MS)).catch(() => []);
    const candidates = symbols.flatMap((symbol): Reference[] => {
      const place = locate(workspace, symbol.uri);
      if (!place || (scope?.kind === 'file' && scope.uri !== symbol.uri)) return [];
      return [{ kind: 'file', ...symbol, path: place.path, isChosen: true }];
    });
    return { matches: await this.best(candidates, query, SHOWN.symbols) };
  }

  async resources(query: string, scope?: Scope): Promise<Found> {
    const listed = scope?.kind === 'file' ? [] : (this.parts.facts.resources?.list() ?? []);
    const scored = listed.flatMap(({ uri, path }) => {
      const score = fuzzyScore(query, path);
      return score === undefined ? [] : { match: { kind: 'resource' as const, uri, path }, score };
    });
    return {
      matches: scored
        .sort((a, b) => b.score - a.score)
        .slice(0, SHOWN.resources)
        .map(({ match }) => match),
    };
  }

  /** They are attached in one go, unseen, so only what a search of the files would offer is among them. */
  async tabs(_query: string, scope?: Scope): Promise<Found> {
    const { workspace, editor } = this.parts;
    const open = [...new Set(editor.tabs())].filter((uri) => scope?.kind !== 'file' || scope.uri === uri);
    const offered = open.map(async (uri): Promise<Reference[]> => {
      const place = locate(workspace, uri);
      if (!place || isLikelySecret(place.path, '')) return [];
      const guards = [isHiddenUri(workspace, uri), isIgnoredFile(workspace, place)];
      const isWithheld = await Promise.all(guards).then(
        (found) => found.includes(true),
        () => true,
      );
      return isWithheld ? [] : [{ kind: 'file', uri, path: place.path, isChosen: true }];
    });
    return { matches: (await Promise.all(offered)).flat() };
  }

  private async best(candidates: Reference[], query: string, most: number): Promise<Reference[]> {
    const pace = new Pace(new AbortController().signal);
    const scored: { candidate: Reference; score: number }[] = [];
    for (const candidate of candidates) {
      if (pace.isDue()) await pace.rest();
      const score = fuzzyScore(query, candidate.symbol ?? candidate.path);
      if (score !== undefined) scored.push({ candidate, score });
    }
    const ranked: Reference[] = [];
    for (const { candidate } of scored.sort((a, b) => b.score - a.score)) {
      const isOffered = candidate.kind === 'folder' || !isLikelySecret(candidate.path, '');
      if (isOffered && ranked.push(candidate) === most) break;
    }
    // The rules may have changed since the listing, and language services know none.
    const hidden = await Promise.all(ranked.map(({ uri }) => isHiddenUri(this.parts.workspace, uri).catch(() => true)));
    return ranked.filter((_, at) => !hidden[at]);
  }

  private list(): Listing {
    const listing = (this.listing ??= this.startListing());
    void listing.done.then(() => {
      clearTimeout(this.expiry);
      this.expiry = setTimeout(() => (this.listing = undefined), KEPT_MS);
    });
    return listing;
  }

  private startListing(): Listing {
    const { workspace } = this.parts;
    const roots = workspace.folders().map((folder) => pathIn(workspace, folder, []));
    const listing: Listing = { names: [], isWhole: false, done: Promise.resolve() };
    async function fill(): Promise<void> {
      for await (const { kind, uri, path } of walk(workspace, roots, { signal: AbortSignal.timeout(WALK_MS) })) {
        if (kind !== 'other' && listing.names.push({ kind, uri, path, isChosen: true }) >= MOST_NAMES) return;
      }
      listing.isWhole = true;
    }
    // What was listed until then is still of use, and the answer says that it is not all.
    listing.done = fill().catch((error: unknown) => void (listing.problem = messageOf(error)));
    return listing;
  }
}
