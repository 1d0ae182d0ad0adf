import { messageOf } from '../../../shared/errors';
import { isHidden } from '../../core/workspace/hidden-files';
import { normalizeLineEndings } from '../../core/workspace/lines';
import { locate, pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret } from '../../core/workspace/secrets';
import { MAX_EDIT_BYTES, readSavedText } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';

export const FILE_NAME: string = 'AGENTS.md';

/** A watcher can miss a new file, so each request also looks again in the few folders that have waited longest. */
const RECHECKS_PER_REQUEST = 4;

export interface Instructions {
  file: WorkspacePath;
  text: string;
  /** Why the file could not be read. */
  problem?: string;
}

interface Lookup {
  /** Counts up, to order lookups by age. */
  turn: number;
  /** The time and size at which the file was read. */
  stamp?: string;
  /** Where it leads, after links. */
  target?: WorkspacePath;
  instructions?: Instructions;
}

/** Finds the instruction files that apply. Once warm, it asks the disk only about those that exist, and a few more. */
export class InstructionFiles {
  private folders = '';
  private chains = new Map<string, WorkspacePath[]>();
  private lookups = new Map<string, Lookup>();
  private turn = 0;

  constructor(private readonly workspace: Workspace) {}

  forget(): void {
    // A new map, so that a lookup under way cannot store what it read before the change.
    this.lookups = new Map();
  }

  /** Those of each workspace folder and of every folder above one of `uris`, root first. */
  async applyingTo(uris: string[]): Promise<Instructions[]> {
    const candidates = this.candidatesFor(uris);
    const { lookups } = this;
    const isAbsent = ({ uri }: WorkspacePath) => lookups.has(uri) && !lookups.get(uri)?.instructions;
    const age = ({ uri }: WorkspacePath) => lookups.get(uri)?.turn ?? 0;
    const due = [
      ...candidates.filter((file) => !isAbsent(file) || file.segments.length === 1),
      ...candidates
        .filter((file) => isAbsent(file) && file.segments.length > 1)
        .toSorted((a, b) => age(a) - age(b))
        .slice(0, RECHECKS_PER_REQUEST),
    ];
    await Promise.all(due.map(async (file) => lookups.set(file.uri, await this.look(file, lookups.get(file.uri)))));
    return candidates
      .flatMap(({ uri }) => lookups.get(uri)?.instructions ?? [])
      .toSorted((a, b) => a.file.segments.length - b.file.segments.length);
  }

  private candidatesFor(uris: string[]): WorkspacePath[] {
    const folders = this.workspace.folders();
    if (this.folders !== JSON.stringify(folders)) {
      this.folders = JSON.stringify(folders);
      this.chains.clear();
      this.forget();
    }
    const candidates = new Map<string, WorkspacePath>();
    for (const uri of [...folders.map((folder) => folder.uri), ...uris]) {
      for (const file of this.chainTo(uri)) candidates.set(file.uri, file);
    }
    return [...candidates.values()];
  }

  private chainTo(uri: string): WorkspacePath[] {
    let chain = this.chains.get(uri);
    if (!chain) {
      const place = locate(this.workspace, uri);
      chain = place
        ? Array.from({ length: place.segments.length || 1 }, (_, depth) =>
            pathIn(this.workspace, place.folder, [...place.segments.slice(0, depth), FILE_NAME]),
          )
        : [];
      this.chains.set(uri, chain);
    }
    return chain;
  }

  private async look(file: WorkspacePath, previous: Lookup | undefined): Promise<Lookup> {
    const turn = ++this.turn;
    try {
      const stat = await this.workspace.stat(file.uri);
      if (!stat || stat.kind === 'folder') return { turn };
      const stamp = `${stat.modifiedAt} ${stat.size}`;
      const known = stamp === previous?.stamp ? previous : undefined;
      if (await isHidden(this.workspace, file)) return { turn };
      const target = known?.target ?? (await resolveLinks(this.workspace, file));
      if (target.uri !== file.uri && (await isHidden(this.workspace, target))) return { turn };
      if (known) return { ...known, turn };
      const saved = await readSavedText(this.workspace, target, MAX_EDIT_BYTES);
      const text = normalizeLineEndings(saved?.text ?? '').trim();
      if (isLikelySecret(target.path, text)) throw new Error(`${target.path} may hold secrets.`);
      return { turn, stamp, target, instructions: text ? { file, text } : undefined };
    } catch (error) {
      return { turn, instructions: { file, text: '', problem: messageOf(error) } };
    }
  }
}
