import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { bubblewrapArgs, ISOLATION } from './bubblewrap-args';
import { confineInBubblewrap } from './bubblewrap.node';
import { realOrNone, textOrNone } from './disk.node';
import type { NoSandbox, Sandbox } from './sandbox';

/** Never PATH, which often holds folders of the workspace. */
const SYSTEM_PROGRAMS = ['/usr/bin/bwrap', '/bin/bwrap', '/usr/local/bin/bwrap', '/run/current-system/sw/bin/bwrap'];
/** Without it, a command could make namespaces of its own, and rename its way around a hidden path. */
const NO_NESTING = '--disable-userns';
const PROBE_MS = 15_000;

/** `root` is where the machine's `/proc` and container marks are read. */
export async function findBubblewrap(
  candidates: string[] = usualCandidates(),
  root = '',
): Promise<Sandbox | NoSandbox> {
  const program = candidates.map(realOrNone).find(Boolean);
  if (!program) {
    return { missing: 'bubblewrap is not installed. Install the package “bubblewrap” with apt, dnf or pacman.' };
  }
  let complaint: string | undefined;
  // The option came with bubblewrap 0.8, and some containers refuse it.
  for (const isolation of [[...ISOLATION, NO_NESTING], ISOLATION]) {
    complaint = await tryOut(program, isolation);
    if (!complaint) return { confine: (launch, options) => confineInBubblewrap(program, isolation, launch, options) };
  }
  return { missing: `${diagnose(root)} (${complaint})` };
}

function usualCandidates(): string[] {
  const chosen = process.env['OUTRIGGER_BWRAP'];
  return chosen && isAbsolute(chosen) ? [chosen, ...SYSTEM_PROGRAMS] : SYSTEM_PROGRAMS;
}

function tryOut(program: string, isolation: string[]): Promise<string | undefined> {
  const args = [...isolation, ...bubblewrapArgs([], []), '/bin/sh', '-c', ':'];
  return new Promise((resolve) => {
    execFile(program, args, { cwd: '/', env: {}, timeout: PROBE_MS }, (error, _, stderr) =>
      resolve(
        error ? stderr.trim().split('\n')[0] || `${program} ended with ${error.signal ?? error.code}` : undefined,
      ),
    );
  });
}

function diagnose(root: string): string {
  const setting = (name: string) => textOrNone(`${root}/proc/sys/${name.replaceAll('.', '/')}`)?.trim();
  if (['/.dockerenv', '/run/.containerenv'].some((mark) => existsSync(root + mark))) {
    return 'This container does not let bubblewrap make namespaces. Docker allows it with --security-opt for each of seccomp=unconfined, apparmor=unconfined and systempaths=unconfined.';
  }
  if (setting('kernel.apparmor_restrict_unprivileged_userns') === '1') {
    return 'AppArmor keeps bubblewrap from making user namespaces. Add a profile for bwrap with the rule “userns,” to /etc/apparmor.d, and reload AppArmor.';
  }
  for (const [name, value] of Object.entries({
    'kernel.unprivileged_userns_clone': 1,
    'user.max_user_namespaces': 15_000,
  })) {
    if (setting(name) === '0')
      return `User namespaces are turned off. Turn them on with “sudo sysctl ${name}=${value}”.`;
  }
  if (setting('kernel.osrelease')?.endsWith('-Microsoft')) return 'WSL 1 cannot run bubblewrap. Convert it to WSL 2.';
  return 'bubblewrap is installed, but cannot make a sandbox. It needs user namespaces.';
}
