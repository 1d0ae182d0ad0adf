import { userInfo } from 'node:os';
import { basename, isAbsolute, join } from 'node:path';
import { IN_HOME, IN_SETTINGS, IN_SYSTEM, NAMED_BY, WITH_LOGINS } from './credential-places';
import { orNone, realOrNone, statOrNone, textOrNone } from './disk.node';
import { withoutLogins } from './logins';
import type { Rule } from './rules';

/** Hides the credentials outside the workspace. */
export function credentialRules(home: string, env: Record<string, string>): Rule[] {
  const homes = [...new Set([home, orNone(() => userInfo().homedir) ?? home])];
  const below = (folders: (string | undefined)[], names: string[]) =>
    folders.flatMap((folder) => (folder ? names.map((name) => join(folder, name)) : []));
  const settings = [env['XDG_CONFIG_HOME'], ...below(homes, ['.config', 'Library/Application Support'])];
  const hidden = [
    ...below(homes, IN_HOME),
    ...below(settings, IN_SETTINGS),
    ...below([env['CARGO_HOME']], ['credentials', 'credentials.toml']),
    ...IN_SYSTEM,
    ...NAMED_BY.flatMap((name) => env[name]?.split(':') ?? []),
  ];
  const mixed = [...below(homes, WITH_LOGINS), env['NPM_CONFIG_USERCONFIG'] ?? '', env['PIP_CONFIG_FILE'] ?? ''];
  return [...hidden.filter(isAbsolute).flatMap(hide), ...mixed.filter(isAbsolute).flatMap(hideLogins)];
}

/** Hides what a path leads to, if anything. */
export function hide(named: string): Rule[] {
  const path = realOrNone(named);
  const stat = path === undefined ? undefined : statOrNone(path);
  return path && stat && !stat.isCharacterDevice() ? [{ kind: 'hide', path, isFolder: stat.isDirectory() }] : [];
}

export function hideLogins(named: string): Rule[] {
  const path = realOrNone(named);
  if (!path || !statOrNone(path)?.isFile()) return [];
  const text = textOrNone(path);
  if (text === undefined) return hide(path);
  const content = withoutLogins(text);
  // Git stops when it cannot read its settings.
  return content === text
    ? []
    : [{ kind: 'replace', path, content, isNeeded: /^(\.git)?config$/.test(basename(named)) }];
}
