import { existsSync, mkdirSync, utimesSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { entriesOf, orNone, realOrNone, statOrNone, textOrNone } from './disk.node';
import type { Rule } from './rules';

/** These hold code that is run unchecked, so the sandbox has its own, which nothing outside it uses. */
const OWN_CACHES = {
  npm_config_cache: 'npm',
  npm_package_config_node_gyp_devdir: 'node-gyp',
  YARN_CACHE_FOLDER: 'yarn',
  BUN_INSTALL_CACHE_DIR: 'bun',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  GOCACHE: 'go-build',
  GOLANGCI_LINT_CACHE: 'golangci-lint',
  STATICCHECK_CACHE: 'staticcheck',
  CCACHE_DIR: 'ccache',
  CCACHE_TEMPDIR: 'ccache-temp',
  SCCACHE_DIR: 'sccache',
  CLANG_MODULE_CACHE_PATH: 'clang',
  GRADLE_USER_HOME: 'gradle',
};

const UNUSED_MS = 30 * 24 * 60 * 60 * 1000;
const cleared = new Set<string>();

/** Marks one workspace's cache as used. The first call for a `parent` removes the caches that have long not been. */
export async function clearUnusedCaches(parent: string, usedName: string): Promise<void> {
  orNone(() => utimesSync(join(parent, usedName), new Date(), new Date()));
  if (cleared.has(parent)) return;
  cleared.add(parent);
  for (const { name } of entriesOf(parent)) {
    const usedAt = statOrNone(join(parent, name))?.mtimeMs ?? Infinity;
    if (Date.now() - usedAt > UNUSED_MS) await rm(join(parent, name), { recursive: true }).catch(() => {});
  }
}

/** Points the toolchains at `folder`. */
export function cacheVariables(folder: string, home: string, env: Record<string, string>): Record<string, string> {
  const own = Object.entries(OWN_CACHES)
    // Yarn 2 and later keep the project's own packages there.
    .filter(([name]) => name !== 'YARN_CACHE_FOLDER' || !existsSync(join(home, '.yarn', 'berry')))
    .map(([name, subfolder]) => [name, join(folder, subfolder)]);
  if (!hasNewNodeGyp(env)) own.push(['npm_config_devdir', join(folder, 'node-gyp')]);
  const gradle = join(env['GRADLE_USER_HOME'] ?? join(home, '.gradle'), 'caches');
  return { ...Object.fromEntries(own), ...(existsSync(gradle) && { GRADLE_RO_DEP_CACHE: gradle }) };
}

/** An npm whose node-gyp reads the newer variable warns of the older one at every start. */
function hasNewNodeGyp(env: Record<string, string>): boolean {
  const npm = findProgram('npm', env);
  const source = npm && textOrNone(join(npm, '../../node_modules/node-gyp/lib/node-gyp.js'));
  return source?.includes('npm_package_config_node_gyp_') ?? false;
}

function findProgram(name: string, env: Record<string, string>): string | undefined {
  const folder = env['PATH']?.split(':').find((each) => isAbsolute(each) && existsSync(join(each, name)));
  return folder && realOrNone(join(folder, name));
}

/**
 * Where toolchains keep downloaded packages, which builds need offline and the editor's language servers read. They are
 * writable only with the network, so never without the user's approval. No `bin` folder or settings file is among them.
 */
export function downloadRules(home: string, env: Record<string, string>): Rule[] {
  const cargo = env['CARGO_HOME'] || join(home, '.cargo');
  const go = join(env['GOPATH']?.split(':')[0] || join(home, 'go'), 'pkg');
  const stores = {
    cargo: [join(cargo, 'registry'), join(cargo, 'git')],
    go: [env['GOMODCACHE'] || join(go, 'mod'), join(go, 'sumdb')],
    mvn: [join(home, '.m2', 'repository')],
    dotnet: [env['NUGET_PACKAGES'] || join(home, '.nuget', 'packages')],
    pnpm: [
      join(env['PNPM_HOME'] || join(home, process.platform === 'darwin' ? 'Library' : '.local/share', 'pnpm'), 'store'),
    ],
    yarn: [join(home, '.yarn', 'berry', 'cache'), join(home, '.yarn', 'berry', 'metadata')].filter(existsSync),
  };
  return Object.entries(stores).flatMap(([program, folders]) => {
    const isInstalled = findProgram(program, env) !== undefined;
    return folders.filter(isAbsolute).flatMap((folder): Rule[] => {
      if (isInstalled) orNone(() => mkdirSync(folder, { recursive: true }));
      const path = realOrNone(folder);
      return path ? [{ kind: 'write', path }] : [];
    });
  });
}
