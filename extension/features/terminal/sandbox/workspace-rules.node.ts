import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isProtected } from '../../../core/workspace/protected-paths';
import { isLikelySecret } from '../../../core/workspace/secrets';
import { hide, hideLogins } from './credentials.node';
import { entriesOf, realOrNone, textOrNone } from './disk.node';
import { placesOf, repositoryAt, repositoryRules } from './repositories.node';
import { isInside, wayUp, type Rule } from './rules';
import type { Finding } from './scan.node';

const ONLY_CERTIFICATES = /^(?![^]*PRIVATE KEY)[^]*-----BEGIN (CERTIFICATE|PUBLIC KEY)/;
/** A service account's key starts further in than a key file's. */
const SERVICE_KEY = /"private_key": ?"-----BEGIN/;

/** Makes the real `roots` writable, but for what the scan found in them. */
export function workspaceRules(roots: string[], findings: Finding[], home: string): Rule[] {
  const covers = findings
    .flatMap(coverFor)
    // A link that leads to the workspace, or above it, would hide everything.
    .filter(({ path }) => !roots.some((root) => isInside(path, root)) || findings.some((each) => each.path === path));
  const found = findings.filter(({ kind }) => kind === 'protected').map(({ path }) => path);
  const above = roots
    .flatMap((root) =>
      wayUp(root)
        .slice(1)
        .map((folder) => join(folder, '.git')),
    )
    .filter(existsSync);
  const repositories = [...found, ...above].flatMap((path) => (basename(path) === '.git' && repositoryAt(path)) || []);
  const protectedPaths = [
    ...[...found, ...repositories.flatMap(placesOf)].flatMap(withLinksIn),
    ...roots.filter((root) => root.split('/').some(isProtected)),
    // Shells and toolchains run what is in these.
    ...(roots.some((root) => isInside(root, home)) ? startupPlaces(home) : []),
  ];
  const covered = covers.map(({ path }) => path);
  return [
    ...roots.map((path): Rule => ({ kind: 'write', path })),
    ...protectedPaths.flatMap((named) => realOrNone(named) ?? []).map((path): Rule => ({ kind: 'protect', path })),
    ...repositories.flatMap((repository) => repositoryRules(repository, covered)),
    ...covers,
  ];
}

function coverFor({ kind, path }: Finding): Rule[] {
  if (kind === 'protected') return [];
  if (kind === 'hidden') return hide(path);
  if (kind === 'suspect') {
    const text = textOrNone(path) ?? '';
    return isLikelySecret('', text) || SERVICE_KEY.test(text) ? hide(path) : [];
  }
  if (basename(path) === '.npmrc') return hideLogins(path);
  return path.endsWith('.pem') && ONLY_CERTIFICATES.test(textOrNone(path) ?? '') ? [] : hide(path);
}

/** Repositories often keep these elsewhere, as with `.git/hooks` leading to `scripts/hooks`. */
function withLinksIn(place: string): string[] {
  const links = entriesOf(place).filter((entry) => entry.isSymbolicLink());
  return [place, ...links.map(({ name }) => join(place, name))];
}

function startupPlaces(home: string): string[] {
  return entriesOf(home)
    .filter(({ name }) => name.startsWith('.') || name === 'bin' || name === 'Library')
    .map(({ name }) => join(home, name));
}
