import * as z from 'zod';
import { parseJson } from '../../../core/json';
import type { Check } from '../check';
import { has, type Folder, type Lineage, type ProjectKind } from './kind';

const byName = z.record(z.string(), z.string()).catch({});
const manifest = z.object({
  scripts: byName,
  dependencies: byName,
  devDependencies: byName,
  packageManager: z.string().catch(''),
});
type Scripts = Record<string, string>;

/** One script of each line runs: the first that can. Only tests that cannot are worth a mention. */
const SCRIPTS = [['typecheck', 'type-check', 'check-types'], ['lint'], ['test', 'test:ci', 'test:run', 'test:unit']];
const LOCK_FILES = {
  pnpm: ['pnpm-lock.yaml', 'pnpm-workspace.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
  npm: ['package-lock.json'],
};
/** Left alone, both would first install what is missing. */
const WITHOUT_INSTALLING: Record<string, string> = {
  pnpm: 'pnpm --config.verify-deps-before-run=false',
  bun: 'bun --no-install',
};

/** npm's own, and any other that only prints. */
const PLACEHOLDER = /^\s*(echo\b[^&|;]*((&&|;)\s*exit \d+)?|exit \d+|true|:)?\s*$/;
const OBSTACLES: [RegExp, string][] = [
  [
    /--watch(All)?(?![\w-]|[= ]false)|\bnodemon\b|\bvitest (watch|dev)\b|\b(tsc|mocha|ava)\b[^&|;]* -w\b/,
    'it only watches',
  ],
  [/--(fix|write)\b/, 'it rewrites files'],
  [/\b(npm|pnpm|yarn|bun) (install|ci|i|add|dlx)(?![\w:-])|\b(bunx|pnpx|npx (-y|--yes))\b/, 'it installs packages'],
];
/** The one runner that watches even where `CI` is set. */
const ANGULAR = /\bng test\b[^&|;]*$/;

export const node: ProjectKind = {
  sources: /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
  manifests: ['package.json'],
  async checksIn(lineage) {
    const [folder] = lineage;
    if (!has(folder, 'package.json')) return [];
    const declared = await manifestIn(folder);
    // The package manager says best what is wrong with it.
    if (!declared) return [{ command: 'npm test', folder: folder.place }];
    const { scripts, dependencies, devDependencies } = declared;
    const manager = await managerOf(lineage);
    const lacksPackages =
      Object.keys({ ...dependencies, ...devDependencies }).length > 0 &&
      !lineage.some((each) => has(each, 'node_modules', '.pnp.cjs'));

    const chosen = SCRIPTS.flatMap((names) => {
      const real = names.filter((name) => !PLACEHOLDER.test(scripts[name] ?? ''));
      return real.find((name) => !obstacleTo(scripts, name)) ?? (names.includes('test') ? real[0] : undefined) ?? [];
    });
    const isRunByAnother = (name: string) =>
      chosen.some((other) => other !== name && !obstacleTo(scripts, other) && reachOf(scripts, other).has(name));
    return chosen
      .filter((name) => !isRunByAnother(name))
      .map((name) => ({
        ...commandFor(manager, scripts, name),
        folder: folder.place,
        isStatic: !name.startsWith('test'),
        obstacle: lacksPackages ? 'its packages are not installed' : obstacleTo(scripts, name),
      }));
  },
};

async function manifestIn(folder: Folder): Promise<z.infer<typeof manifest> | undefined> {
  return manifest.safeParse(parseJson(await folder.read('package.json'))).data;
}

async function managerOf(lineage: Lineage): Promise<string> {
  for (const folder of lineage) {
    const named = (await manifestIn(folder))?.packageManager.split('@')[0] ?? '';
    if (Object.hasOwn(LOCK_FILES, named)) return named;
    const locked = Object.entries(LOCK_FILES).find(([, names]) => has(folder, ...names));
    if (locked) return locked[0];
  }
  return 'npm';
}

function commandFor(manager: string, scripts: Scripts, name: string): Pick<Check, 'command' | 'spellings'> {
  const script = scripts[name] ?? '';
  const call = name === 'test' && manager !== 'bun' ? name : `run ${name}`;
  const once = ANGULAR.test(script) ? `${manager === 'npm' ? ' --' : ''} --watch=false` : '';
  const isWhole = !scripts[`pre${name}`] && !scripts[`post${name}`];
  return {
    command: `${WITHOUT_INSTALLING[manager] ?? manager} ${call}${once}`,
    spellings: [
      `${manager} ${call}`,
      `${manager} run ${name}`,
      ...(manager === 'pnpm' || manager === 'yarn' ? [`${manager} ${name}`] : []),
      ...(isWhole ? [script, `npx ${script}`] : []),
    ],
  };
}

function obstacleTo(scripts: Scripts, name: string): string | undefined {
  const text = [...reachOf(scripts, name)].map((each) => scripts[each]).join(' ; ');
  return OBSTACLES.find(([pattern]) => pattern.test(text))?.[1];
}

/** A script, its hooks, and all that they call. */
function reachOf(scripts: Scripts, name: string): Set<string> {
  const reached = new Set([name]);
  for (const each of reached) {
    const calls = [...(scripts[each] ?? '').matchAll(/\b(?:npm|pnpm|yarn|bun) (?:run )?([\w:-]+)/g)];
    for (const next of [`pre${each}`, `post${each}`, ...calls.map(([, called = '']) => called)]) {
      if (Object.hasOwn(scripts, next)) reached.add(next);
    }
  }
  return reached;
}
