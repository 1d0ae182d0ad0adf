import {
  missingSkill,
  type PromptInfo,
  type SkillListing,
  type SkillOrigin,
  type Skipped,
} from '../../../shared/skills';
import { unlessAborted } from '../../core/abort';
import type { InstalledBundle, ListBundles } from '../../core/bundles';
import { chatSkillPaths, type Extension } from '../../core/extensions';
import { oneLine } from '../../core/text';
import { HIDING_FILE } from '../../core/workspace/hidden-files';
import type { Workspace } from '../../core/workspace/workspace';
import { bundleSkills, extensionSkills } from './packaged-skills';
import { settleNames } from './precedence';
import { FILE_NAMES, type Findings, type Skill } from './skill';
import { findCandidates, readCandidate, type Candidate } from './workspace-skills';

const AT_ONCE = 16;
const START_PATIENCE_MS = 3000;

export interface Sources {
  workspace: Workspace;
  /** The folders that hold skills, within each workspace folder. */
  paths(): string[];
  listBundles: ListBundles;
  extensions(): Extension[];
  /** Never rejects. */
  activateExtension(id: string): Promise<void>;
}

interface Prompt {
  info: PromptInfo & { origin: 'bundle' };
  read(): Promise<Uint8Array>;
}

export interface Found {
  skills: Map<string, Skill>;
  prompts: Map<string, Prompt>;
  bundles: InstalledBundle[];
  listing: SkillListing;
}

/** What the sources hold, as far as that is known without reading a skill. */
interface Survey {
  candidates: (Candidate | Skipped)[];
  installed: Awaited<ReturnType<ListBundles>>;
  extensions: Extension[];
  /** Of each workspace folder's hiding file. */
  hiding: unknown[];
}

/** Every skill that this window has. The agent, the lists and the presets all ask here. */
export class Catalog {
  private last?: Promise<{ mark: string; found: Found }>;
  private readonly watchers: { dispose(): unknown }[];

  constructor(private readonly sources: Sources) {
    this.watchers = [...FILE_NAMES, HIDING_FILE].map((name) => sources.workspace.watch(name, () => this.forget()));
  }

  /** For each step of a turn: asks nothing of the disk unless a change was reported. */
  async known(): Promise<Found> {
    return this.last ? (await this.last).found : this.checked();
  }

  /** For each message, since watchers miss things: reads the skills again if a size, a time or a source differs. */
  async checked(): Promise<Found> {
    const before = this.last;
    const next = (this.last = this.survey().then(async (survey) => {
      const mark = markOf(survey);
      const earlier = await before?.catch(() => undefined);
      return earlier?.mark === mark ? earlier : { mark, found: await this.read(survey) };
    }));
    next.catch(() => this.last === next && this.forget());
    return (await next).found;
  }

  fresh(): Promise<Found> {
    this.forget();
    return this.checked();
  }

  /** Throws why it cannot be used. No other skill ever takes its place. */
  async named(name: string, { origin, among }: { origin?: SkillOrigin; among?: Found } = {}): Promise<Skill> {
    const wanted = { name: oneLine(name, 80), origin };
    let found = among ?? (await this.checked());
    // The cause may have been a passing one, such as a file that was locked.
    if (missingSkill(found.listing, wanted)) found = await this.fresh();
    const cause = missingSkill(found.listing, wanted);
    if (cause) throw new Error(cause);
    return found.skills.get(wanted.name)!;
  }

  /** Starts the extension that a skill comes from, whose tools it may need. A slow one is not waited for long. */
  async startOwner({ info }: Skill): Promise<void> {
    if (info.origin !== 'extension') return;
    const started = this.sources.activateExtension(info.location.split(':', 1)[0]!);
    await unlessAborted(started, AbortSignal.timeout(START_PATIENCE_MS)).catch(() => {});
  }

  forget(): void {
    this.last = undefined;
  }

  dispose(): void {
    for (const watcher of this.watchers) watcher.dispose();
  }

  private async survey(): Promise<Survey> {
    const { workspace, paths, listBundles, extensions } = this.sources;
    const [candidates, installed, hiding] = await Promise.all([
      findCandidates(workspace, paths()),
      listBundles(),
      Promise.allSettled(workspace.folders().map(({ uri }) => workspace.stat(workspace.join(uri, [HIDING_FILE])))),
    ]);
    return {
      candidates,
      installed,
      hiding,
      extensions: extensions().filter((each) => chatSkillPaths(each).length > 0),
    };
  }

  private async read({ candidates, installed: { bundles, problem }, extensions }: Survey): Promise<Found> {
    const { workspace } = this.sources;
    const all: Findings = [];
    for (let start = 0; start < candidates.length; start += AT_ONCE) {
      const some = candidates.slice(start, start + AT_ONCE);
      const read = await Promise.all(
        some.map(async (each) => ('file' in each ? readCandidate(workspace, each) : each)),
      );
      all.push(...read.filter((each) => each !== undefined));
    }
    if (problem) all.push({ path: 'Installed bundles', cause: problem });
    for (const bundle of bundles) all.push(...(await bundleSkills(bundle)));
    for (const extension of extensions) all.push(...(await extensionSkills(workspace, extension)));

    const skills = settleNames(all.filter((each) => 'info' in each));
    const prompts = settleNames(bundles.flatMap(promptsOf));
    const listing = {
      skills: [...skills.winners.values()].map(({ info }) => info),
      prompts: [...prompts.winners.values()].map(({ info }) => info),
      collisions: [...skills.collisions, ...prompts.collisions],
      skipped: all.filter((each) => 'cause' in each),
    };
    return { skills: skills.winners, prompts: prompts.winners, bundles, listing };
  }
}

function markOf({ candidates, installed: { bundles, problem }, extensions, hiding }: Survey): string {
  return JSON.stringify([
    candidates,
    hiding,
    bundles.map(({ name, digest }) => [name, digest]),
    problem,
    extensions.map(({ uri }) => uri),
  ]);
}

function promptsOf(bundle: InstalledBundle): Prompt[] {
  return bundle.prompts.map(({ name, description, path }) => ({
    info: { name, description, origin: 'bundle', location: `${bundle.name}: ${path}` },
    read: () => bundle.read(path),
  }));
}
