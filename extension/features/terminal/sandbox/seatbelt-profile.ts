import { isInside, wayUp, type Rule } from './rules';

export interface SeatbeltLimits {
  rules: Rule[];
  roots: string[];
  tempFolder: string;
  network: boolean;
  /** macOS has one loopback for all, so the ports of other programs are closed by number. */
  closedPorts: number[];
}

const BASE = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty user-preference-read file-read*)
(allow signal process-info* (target same-sandbox))
(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))
(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|u?random|tty|ptmx|ttys[0-9]+|dtracehelper|fd/[0-9]+)$"))
(allow system-socket (socket-domain AF_UNIX) (socket-domain AF_SYSTEM))
(allow network-bind network-inbound (local ip "localhost:*"))`;
/** Neither the keychain nor the services that open programs are among these. */
const SERVICES = [
  'system.opendirectoryd.libinfo',
  'system.opendirectoryd.membership',
  'system.logger',
  'logd',
  'system.notification_center',
  'bsd.dirhelper',
  'FSEvents',
];
const NETWORK_SERVICES = [
  'trustd.agent',
  'networkd',
  'ocspd',
  'SystemConfiguration.DNSConfiguration',
  'SystemConfiguration.configd',
];
/** Unlike a mount, a rule can cover what does not exist yet. */
const RESERVED = ['.vscode', '.outrigger', '.devcontainer', '.devcontainer.json'];

/** The profile for settled rules. In it, a later rule wins. */
export function seatbeltProfile({ rules, roots, tempFolder, network, closedPorts }: SeatbeltLimits): string {
  const services = [...SERVICES, ...(network ? NETWORK_SERVICES : [])];
  const covered = rules.filter(({ kind }) => kind !== 'write').flatMap(({ path }) => wayUp(path).slice(1));
  const pinned = [...new Set(covered)].filter((path) => roots.some((root) => isInside(root, path)));
  return [
    BASE,
    `(allow mach-lookup ${services.map((name) => `(global-name "com.apple.${name}")`).join(' ')})`,
    ...rules.flatMap(linesFor),
    ...roots.flatMap((root) => RESERVED.map((name) => `(deny file-write* (subpath ${quote(`${root}/${name}`)}))`)),
    // Rules go by path, so renaming a folder would take them off what is in it.
    ...pinned.map((path) => `(deny file-write-unlink (literal ${quote(path)}))`),
    `(allow network-bind network-inbound network-outbound (subpath ${quote(tempFolder)}))`,
    ...(network
      ? [
          '(allow network-bind network-inbound (local ip "*:*"))',
          '(allow network-outbound (remote ip "*:*") (literal "/private/var/run/mDNSResponder"))',
        ]
      : [
          '(allow network-outbound (remote ip "localhost:*"))',
          ...closedPorts.map((port) => `(deny network-outbound (remote ip "localhost:${port}"))`),
        ]),
  ].join('\n');
}

function linesFor(rule: Rule): string[] {
  const place = `(subpath ${quote(rule.path)})`;
  if (rule.kind === 'write') return [`(allow file-read-data file-write* ${place})`];
  // Names and sizes stay readable, or every path through a hidden folder would fail, and Git would see changes.
  if (rule.kind === 'hide' || (rule.kind === 'replace' && !rule.isNeeded))
    return [`(deny file-read-data file-write* ${place})`];
  return rule.kind === 'protect' || rule.kind === 'replace' ? [`(deny file-write* ${place})`] : [];
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}
