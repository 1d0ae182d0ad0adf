import * as z from 'zod';
import { addRules, ignoredIn, type IgnoreRules } from '../../core/workspace/ignore-rules';
import type { Listing, WalkOptions } from '../../core/workspace/walk';
import type { IndexHost } from './host';

const MAX_GLOBS = 2000;

/** Dependencies and build output. A setting that gives one of these keys `false` brings it back. */
const GENERATED = [
  ...['node_modules', '.venv', '__pycache__', '.next', 'dist'].map((name) => `**/${name}`),
  ...['*.min.js', '*.min.css', '*.map', '*.lock', 'package-lock.json', 'pnpm-lock.yaml'].map((name) => `**/${name}`),
  'build',
  'coverage',
  'out',
  'target',
];

const condition = z.union([z.boolean(), z.null(), z.object({ when: z.string() })]);

/** `when` names a file that must be beside the excluded one. */
type Exclusion = { rules: IgnoreRules; when?: string };

/** Throws for a rule that it cannot follow, rather than let in what the user meant to keep out. */
export function excludesOf(host: IndexHost): NonNullable<WalkOptions['excludes']> {
  const byFolder = new Map(
    host.workspace.folders().map((folder) => [folder.uri, exclusionsIn(host.excludeSettings(folder))]),
  );
  let current: { all: Listing['all']; tests: ((name: string, isFolder: boolean) => boolean)[] } | undefined;
  return ({ place, all }, { name, kind }) => {
    if (current?.all !== all) {
      let siblings: Set<string> | undefined;
      const tests = (byFolder.get(place.folder.uri) ?? []).map(({ rules, when }) => {
        const matches = ignoredIn(rules, place.segments);
        if (!when) return matches;
        return (own: string, isFolder: boolean) =>
          matches(own, isFolder) &&
          (siblings ??= new Set(all.map((entry) => entry.name))).has(
            when.replaceAll('$(basename)', () => own.replace(/(?<=.)\.[^.]*$/, '')),
          );
      });
      current = { all, tests };
    }
    return current.tests.some((test) => test(name, kind === 'folder'));
  };
}

function exclusionsIn(settings: unknown[]): Exclusion[] {
  const merged: Record<string, unknown> = Object.fromEntries(GENERATED.map((glob) => [glob, true]));
  for (const setting of settings) {
    if (setting && (typeof setting !== 'object' || Array.isArray(setting))) {
      throw new Error('files.exclude and search.exclude must be objects, such as {"**/dist": true}.');
    }
    Object.assign(merged, setting);
  }
  const byCondition = new Map<string | undefined, string[]>();
  for (const [glob, value] of Object.entries(merged)) {
    const { success, data } = condition.safeParse(value);
    if (!success) throw new Error(`The exclude rule "${glob}" must be true, false or {"when": "$(basename).ts"}.`);
    if (!data) continue;
    const when = data === true ? undefined : data.when;
    byCondition.set(when, [...(byCondition.get(when) ?? []), ...expandBraces(glob.trim()).map(asIgnoreLine)]);
  }
  return [...byCondition].map(([when, lines]) => ({ when, rules: addRules([], 0, lines.join('\n')) }));
}

/** An editor's glob starts at the folder, and `a/**` takes in `a` itself. */
function asIgnoreLine(glob: string): string {
  const plain = glob.replaceAll('\\', '/').replace(/^\.?\/|\/(\*\*)?$/g, '');
  return plain.startsWith('**/') ? plain : `/${plain}`;
}

function expandBraces(glob: string): string[] {
  let globs = [glob];
  while (globs.some((one) => /[{}]/.test(one))) {
    globs = globs.flatMap((one) => {
      const [, before = '', choices, after = ''] = /^(.*?)\{([^{}]*)\}(.*)$/s.exec(one) ?? [];
      if (choices !== undefined) return choices.split(',').map((choice) => before + choice + after);
      if (/[{}]/.test(one)) throw new Error(`The exclude rule "${glob}" has an unmatched brace.`);
      return one;
    });
    if (globs.length > MAX_GLOBS) throw new Error(`The exclude rule "${glob}" stands for over ${MAX_GLOBS} patterns.`);
  }
  return globs;
}
