import { locate, pathIn, segmentsBelow, type WorkspacePath } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';
import { RuleReader, type Instructions } from './rule-reader';

/** What any folder may hold. Of these and the next, the first that is there counts. */
export const FOLDER_FILES: string[] = ['AGENTS.md', 'CLAUDE.md'];
const CLINE_RULES = '.clinerules';
const ROOT_FILES = [...FOLDER_FILES, '.github/copilot-instructions.md', CLINE_RULES];
const RULES_FOLDER = '.outrigger/rules';
const RULES_DEPTH = 3;
const ENTRY_NAMES = new Set([...ROOT_FILES, RULES_FOLDER].map(entryOf));

/** A watcher can miss a new file, so each request also looks again in the few folders that have waited longest. */
const RECHECKS_PER_REQUEST = 4;
/** In a larger folder, asking for each name costs less than a listing. */
const MOST_LISTED = 100;

export interface Found extends Instructions {
  /** The rules are for the files under this one. */
  folder: WorkspacePath;
  /** A sentence for each file that gave way to this one. */
  passedOver: string[];
}

interface Lookup {
  /** Counts up, to order lookups by age. */
  turn: number;
  found: Found[];
  /** Those of `ENTRY_NAMES` that the folder may hold. That very set where it is not listed. */
  entries: Set<string>;
}

/** Finds the rule files that apply. Once warm, it asks the disk only about the folders that have some, and a few more. */
export class InstructionFiles {
  private roots = '';
  private chains = new Map<string, WorkspacePath[]>();
  private lookups = new Map<string, Lookup>();
  private reader: RuleReader;
  private turn = 0;

  constructor(private readonly workspace: Workspace) {
    this.reader = new RuleReader(workspace);
  }

  forget(): void {
    // New ones, so that a lookup under way cannot store what it read before the change.
    this.lookups = new Map();
    this.reader = new RuleReader(this.workspace);
  }

  /** Those of each workspace folder and of every folder above one of `uris`, root first. */
  async applyingTo(uris: string[]): Promise<Found[]> {
    const folders = this.foldersAbove(uris);
    const { lookups } = this;
    const isBare = ({ uri, segments }: WorkspacePath) => segments.length > 0 && lookups.get(uri)?.found.length === 0;
    const age = ({ uri }: WorkspacePath) => lookups.get(uri)?.turn ?? 0;
    const due = [
      ...folders.filter((folder) => !isBare(folder)),
      ...folders
        .filter(isBare)
        .toSorted((a, b) => age(a) - age(b))
        .slice(0, RECHECKS_PER_REQUEST),
    ];
    await Promise.all(
      due.map(async (folder) => lookups.set(folder.uri, { turn: ++this.turn, ...(await this.lookIn(folder)) })),
    );
    return folders
      .flatMap(({ uri }) => lookups.get(uri)?.found ?? [])
      .toSorted((a, b) => a.folder.segments.length - b.folder.segments.length)
      .filter((found, index, all) => !all.slice(0, index).some((earlier) => repeats(found, earlier)));
  }

  private foldersAbove(uris: string[]): WorkspacePath[] {
    const roots = this.workspace.folders();
    if (this.roots !== JSON.stringify(roots)) {
      this.roots = JSON.stringify(roots);
      this.chains.clear();
      this.forget();
    }
    const folders = new Map<string, WorkspacePath>();
    for (const uri of [...roots.map((root) => root.uri), ...uris]) {
      for (const folder of this.chainTo(uri)) folders.set(folder.uri, folder);
    }
    return [...folders.values()];
  }

  private chainTo(uri: string): WorkspacePath[] {
    let chain = this.chains.get(uri);
    if (!chain) {
      const place = locate(this.workspace, uri);
      chain = place
        ? Array.from({ length: place.segments.length || 1 }, (_, depth) =>
            pathIn(this.workspace, place.folder, place.segments.slice(0, depth)),
          )
        : [];
      this.chains.set(uri, chain);
    }
    return chain;
  }

  private async lookIn(folder: WorkspacePath): Promise<Omit<Lookup, 'turn'>> {
    const isRoot = folder.segments.length === 0;
    const earlier = this.lookups.get(folder.uri)?.entries;
    const listing = earlier === ENTRY_NAMES ? earlier : this.entriesOf(folder);
    const read = async (name: string, depth: number) => {
      // What was there last time need not wait for the listing.
      if (!earlier?.has(entryOf(name)) && !(await listing).has(entryOf(name))) return [];
      return this.reader.read(pathIn(this.workspace, folder.folder, [...folder.segments, ...name.split('/')]), depth);
    };
    const [own, ...choices] = await Promise.all([
      isRoot ? read(RULES_FOLDER, RULES_DEPTH) : [],
      // The folders inside `.clinerules` hold workflows and hooks, which are no rules.
      ...(isRoot ? ROOT_FILES : FOLDER_FILES).map((name) => read(name, name === CLINE_RULES ? 1 : 0)),
    ]);
    const [chosen = [], ...others] = choices.filter((choice) => choice.length > 0);
    const passedOver = others
      .flat()
      .filter(({ text }) => text !== chosen[0]?.text)
      .map(({ file }) => `${file.path} was not loaded, because ${chosen[0]?.file.path} comes first.`);
    const found = [...chosen, ...own].map((rules, at) => ({
      ...rules,
      folder,
      passedOver: at === 0 ? passedOver : [],
    }));
    return { found, entries: await listing };
  }

  /** One call in place of one for each name, since in a browser each waits for the window. */
  private async entriesOf({ uri }: WorkspacePath): Promise<Set<string>> {
    // A folder that cannot be listed may still let its files be read.
    const entries = await this.workspace.list(uri).catch(() => undefined);
    if (!entries || entries.length > MOST_LISTED) return ENTRY_NAMES;
    return new Set(entries.map(({ name }) => entryOf(name)).filter((name) => ENTRY_NAMES.has(name)));
  }
}

/** In lower case, because many file systems would open `agents.md` for `AGENTS.md`. */
function entryOf(path: string): string {
  return path.split('/', 1)[0]!.toLowerCase();
}

/** As a link or a copy does. */
function repeats(found: Found, earlier: Found): boolean {
  return !found.problem && found.text === earlier.text && !!segmentsBelow(earlier.folder.uri, found.folder.uri);
}
