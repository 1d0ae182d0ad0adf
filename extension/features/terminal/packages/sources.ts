import { isObject } from '../../../core/json';

const SECTIONS = [
  'dependencies',
  'devDependencies',
  'optionalDependencies',
  'peerDependencies',
  'overrides',
  'resolutions',
];
/** A range or a tag has no colon or slash, and is no file's name. */
const ELSEWHERE = /[:/\\]|^\.|\.(tgz|tar|tar.gz)$/i;
/** These stay within the monorepo, or name only a version. */
const ORDINARY = /^(workspace|catalog):[^/]*$|^npm:[\^~]?\d[^@/:]*$/;

/** The names and sources of what a manifest takes from Git, a URL, a path or under another name. */
export function foreignSources(manifest: Record<string, unknown>): [string, string][] {
  const within = (section: unknown): [string, string][] =>
    Object.entries(isObject(section) ? section : {}).flatMap(([name, source]): [string, string][] => {
      if (typeof source !== 'string') return within(source);
      return ELSEWHERE.test(source) && !ORDINARY.test(source) ? [[name, source]] : [];
    });
  const pnpmOverrides = isObject(manifest.pnpm) && manifest.pnpm.overrides;
  return [...SECTIONS.map((name) => manifest[name]), pnpmOverrides].flatMap(within);
}
