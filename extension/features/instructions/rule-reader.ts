import { messageOf } from '../../../shared/errors';
import { isHidden } from '../../core/workspace/hidden-files';
import { normalizeLineEndings } from '../../core/workspace/lines';
import { pathIn, type WorkspacePath } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isLikelySecret } from '../../core/workspace/secrets';
import { MAX_EDIT_BYTES, readSavedText } from '../../core/workspace/text-file';
import type { FileStat, Workspace } from '../../core/workspace/workspace';

export interface Instructions {
  file: WorkspacePath;
  text: string;
  /** Why the file could not be read. */
  problem?: string;
}

const RULE_FILE = /^[^.].*\.(md|markdown|txt)$/i;

/** Reads rule files, each again only when its time or size has changed. */
export class RuleReader {
  private readonly known = new Map<string, { stamp: string; target: WorkspacePath; text: string }>();

  constructor(private readonly workspace: Workspace) {}

  /** A file's rules, or those of a folder's files down to `depth`, by name. None of what is absent, blank or hidden. */
  async read(place: WorkspacePath, depth: number): Promise<Instructions[]> {
    try {
      const stat = await this.workspace.stat(place.uri);
      if (!stat || (await isHidden(this.workspace, place))) return [];
      if (stat.kind === 'folder') return depth > 0 ? await this.readFolder(place, depth) : [];
      const text = await this.readFile(place, stat);
      return text ? [{ file: place, text }] : [];
    } catch (error) {
      return [{ file: place, text: '', problem: messageOf(error) }];
    }
  }

  private async readFolder(folder: WorkspacePath, depth: number): Promise<Instructions[]> {
    const entries = await this.workspace.list((await resolveLinks(this.workspace, folder)).uri);
    const found = entries
      .filter(({ name, kind }) => kind === 'folder' || RULE_FILE.test(name))
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
      .map(({ name }) => this.read(pathIn(this.workspace, folder.folder, [...folder.segments, name]), depth - 1));
    return (await Promise.all(found)).flat();
  }

  private async readFile(file: WorkspacePath, stat: FileStat): Promise<string> {
    const stamp = `${stat.modifiedAt} ${stat.size}`;
    const last = this.known.get(file.uri);
    const known = last?.stamp === stamp ? last : undefined;
    const target = known?.target ?? (await resolveLinks(this.workspace, file));
    if (target.uri !== file.uri && (await isHidden(this.workspace, target))) return '';
    if (known) return known.text;
    const saved = await readSavedText(this.workspace, target, MAX_EDIT_BYTES);
    const text = normalizeLineEndings(saved?.text ?? '').trim();
    if (isLikelySecret(target.path, text)) throw new Error(`${target.path} may hold secrets.`);
    this.known.set(file.uri, { stamp, target, text });
    return text;
  }
}
