export type ManagerName = 'npm' | 'pnpm' | 'yarn' | 'bun';

/** Of several, the first counts: npm's is the one that gets left behind. */
export const LOCK_FILES: [string, ManagerName][] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['npm-shrinkwrap.json', 'npm'],
  ['package-lock.json', 'npm'],
];

export interface Manager {
  name: ManagerName;
  /** What shows that it is the one in use. */
  evidence: string;
  /** Yarn 2 or later. */
  isModernYarn: boolean;
}

export const DEFAULT_MANAGER: Manager = { name: 'npm', evidence: 'no lock file', isModernYarn: false };

/** Where each finds code of the project's own that it runs during an install. */
export const HOOK_FILES: Record<ManagerName, string[]> = {
  npm: [],
  pnpm: ['.pnpmfile.cjs', '.pnpmfile.mjs'],
  yarn: ['.yarn/plugins', '.yarn/releases'],
  bun: [],
};

const ADDING: Record<ManagerName, { add: string; dev: string }> = {
  npm: { add: 'npm install', dev: '--save-dev' },
  pnpm: { add: 'pnpm add', dev: '--save-dev' },
  yarn: { add: 'yarn add', dev: '--dev' },
  bun: { add: 'bun add', dev: '--dev' },
};

/** `words` are ready for the shell. Without any, it installs what is declared. */
export function installCommand({ name, isModernYarn }: Manager, words: string[], isDev: boolean): string {
  const { add, dev } = ADDING[name];
  if (words.length > 0) return [add, ...(isDev ? [dev] : []), ...words].join(' ');
  // Commands run with CI set, under which these two would refuse a manifest that was just edited.
  if (name === 'pnpm') return 'pnpm install --no-frozen-lockfile';
  return isModernYarn ? 'yarn install --no-immutable' : `${name} install`;
}
