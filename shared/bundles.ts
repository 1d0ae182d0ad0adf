export type BundleFormat = 'skill' | 'collection' | 'claude-plugin' | 'openai-plugin' | 'gemini-extension';

/** One folder of one commit. */
export interface BundleSource {
  /** `owner/name`. */
  repository: string;
  commit: string;
  /** `.` for the repository's root. */
  subpath: string;
}

/** All that is known of a bundle. Its paths are relative to its root. */
export interface Bundle {
  name: string;
  version?: string;
  description?: string;
  format: BundleFormat;
  source: BundleSource;
  /** The host of the API that it came from. */
  server: string;
  digest: string;
  license?: string;
  size: number;
  files: { path: string; size: number; sha256: string }[];
  skills: { name: string; path: string }[];
  prompts: { name: string; description: string; path: string }[];
  hooks: string[];
  disabled: { kind: string; path: string; reason: string }[];
  requirements: string[];
  diagnostics: string[];
}

const LISTS = ['skills', 'prompts', 'hooks', 'disabled', 'requirements', 'diagnostics', 'files'] as const;
export type BundleList = (typeof LISTS)[number];

/** A bundle with only the start of each list, and how long each really is. */
export interface AbridgedBundle extends Bundle {
  counts: Record<BundleList, number>;
}

/** What an update replaces. */
export type Replaced = Pick<Bundle, 'name' | 'version' | 'source' | 'digest'>;

/** The data of a card of kind `bundle`. */
export interface BundleCardData {
  bundle: AbridgedBundle;
  replaced?: Replaced;
  /** The blob that holds the whole bundle's description. */
  whole: string;
}

const MOST_LISTED = 8;

export function abridge(bundle: Bundle): AbridgedBundle {
  const counts = Object.fromEntries(LISTS.map((list) => [list, bundle[list].length])) as AbridgedBundle['counts'];
  const starts = Object.fromEntries(LISTS.map((list) => [list, bundle[list].slice(0, MOST_LISTED)]));
  return { ...bundle, ...starts, files: [], counts };
}

export function pinOf({ repository, commit, subpath }: BundleSource): string {
  return `${repository}@${commit}:${subpath}`;
}

/** A warning, when an update is more than a new commit of the same thing. */
export function changeOfIdentity(before: Replaced, after: Replaced): string | undefined {
  const placeOf = ({ source }: Replaced) => `${source.repository.toLowerCase()}:${source.subpath}`;
  if (placeOf(before) !== placeOf(after)) return `This replaces ${before.name} with another repository or folder.`;
  return before.name === after.name ? undefined : `This renames ${before.name} to ${after.name}.`;
}

export const INSTALL_WARNING: string =
  'Its skills can instruct the agent in every workspace. Install only what you trust.';
export const UNINSTALL_WARNING: string = 'Its skills, prompts and hooks are removed from every workspace.';
