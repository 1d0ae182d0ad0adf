import type { Rule } from './rules';

/** Root keeps its capabilities unless they are dropped, and could then undo every mount. */
export const ISOLATION: string[] = [
  '--unshare-all',
  '--unshare-user',
  '--cap-drop',
  'ALL',
  '--new-session',
  '--die-with-parent',
];

/**
 * The mounts for settled rules. `pinned` folders cannot be renamed: each is made a mount point, and then covered by the
 * workspace's own mount, so that files still move in and out of it.
 */
export function bubblewrapArgs(rules: Rule[], pinned: string[], copyOf: (index: number) => string = String): string[] {
  return [
    ['--ro-bind', '/', '/'],
    pinned.flatMap((path) => ['--ro-bind-try', path, path]),
    ['--dev', '/dev', '--proc', '/proc'],
    rules.flatMap((rule, index) => mountOf(rule, copyOf(index))),
    rules.flatMap((rule) => (rule.kind === 'hide' && rule.isFolder ? ['--remount-ro', rule.path] : [])),
  ].flat();
}

function mountOf(rule: Rule, copy: string): string[] {
  const { path } = rule;
  switch (rule.kind) {
    case 'empty':
      return rule.source ? ['--bind', rule.source, path] : ['--tmpfs', path];
    case 'link':
      return ['--symlink', rule.target, path];
    case 'write':
      return ['--bind', path, path];
    case 'reveal':
    case 'protect':
      return ['--ro-bind-try', path, path];
    case 'replace':
      return ['--ro-bind', copy, path];
    case 'hide':
      // Devices cannot be opened on such a mount, so a hidden file is refused and never taken for an empty one.
      return rule.isFolder ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  }
}
