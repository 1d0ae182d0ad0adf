import { utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Launch } from '../launch';
import { Bridge } from './bridge.node';
import { bubblewrapArgs } from './bubblewrap-args';
import { realOrNone } from './disk.node';
import { explainFailure } from './explain';
import { listeningPorts } from './listening-ports.node';
import { machineRules, machineSockets } from './machine-rules.node';
import { makePolicy, type Policy } from './policy.node';
import { RELAY_SCRIPT } from './relay-script';
import { isInside, settle, wayUp, type Rule } from './rules';
import type { Confined, ConfineOptions } from './sandbox';
import { hasServers, trackServer } from './servers.node';
import { socketFilter } from './socket-filter';

/** The editor and the agent act on what appears in these at once. */
const RESERVED = ['.vscode', '.outrigger'];
/** bubblewrap takes 9,000 arguments, and its time grows with the square of the mounts. */
const MAX_MOUNTS = 1500;
const CONTROL_INSIDE = '/run/outrigger';
/** bubblewrap takes these two as open files only. */
const OPEN_FILES = 'exec "$@" 8>"$0/info" 9<"$0/filter"';
const RELAY = `env -u NODE_OPTIONS ELECTRON_RUN_AS_NODE=1 "$0" ${CONTROL_INSIDE}/relay.cjs ${CONTROL_INSIDE}/bridge`;
/** The command waits for the relay's first line. */
const START_RELAY = `{ ${RELAY} 2>/dev/null & } | read -r _ || echo "The sandbox's port relay did not start." >&2; exec "$@"`;
/** These choose the libraries that a program loads, so bubblewrap itself must not get them. */
const LOADER_VARIABLE = /^(LD_|GCONV_PATH$)/;

export async function confineInBubblewrap(
  program: string,
  isolation: string[],
  launch: Launch,
  options: ConfineOptions,
): Promise<Confined> {
  const { network, isServer } = options;
  const policy = await makePolicy(program, launch, options, RESERVED);
  const bridge = !network && (isServer || hasServers()) ? new Bridge() : undefined;
  try {
    const { rules, args } = await prepareMounts(policy, launch, network);
    if (bridge) {
      await writeFile(join(policy.controlFolder, 'relay.cjs'), RELAY_SCRIPT);
      await bridge.listen(join(policy.controlFolder, 'bridge'));
      args.push('--ro-bind', policy.controlFolder, CONTROL_INSIDE);
    }
    const variables = Object.entries({ ...policy.env, TMPDIR: '/tmp', TMP: '/tmp', TEMP: '/tmp' });
    const command = [
      [program, ...isolation, ...args, '--info-fd', '8', '--chdir', realOrNone(launch.cwd) ?? launch.cwd],
      variables.flatMap(([name, value]) => (LOADER_VARIABLE.test(name) ? ['--setenv', name, value] : [])),
      ['--', ...(bridge ? ['/bin/sh', '-c', START_RELAY, realOrNone(process.execPath) ?? process.execPath] : [])],
      [launch.program, ...launch.args],
    ].flat();

    const findPorts = async () => {
      const listening = await listeningPorts(join(policy.controlFolder, 'info'), !network);
      return bridge ? bridge.publish(listening) : listening;
    };
    const server = isServer ? trackServer(findPorts) : undefined;
    return {
      launch: {
        program: '/bin/sh',
        args: ['-c', OPEN_FILES, policy.controlFolder, ...command],
        cwd: launch.cwd,
        env: Object.fromEntries(variables.filter(([name]) => !LOADER_VARIABLE.test(name))),
      },
      explain: (output) => explainFailure(output, { ...policy, rules, network }),
      ports: async () => server?.ports() ?? [],
      takenPorts: () => bridge?.taken ?? [],
      review: policy.review,
      async dispose() {
        await server?.stop();
        bridge?.close();
        await policy.dispose();
      },
    };
  } catch (error) {
    bridge?.close();
    await policy.dispose();
    throw error;
  }
}

async function prepareMounts(policy: Policy, { env }: Launch, network: boolean) {
  const sockets = machineSockets();
  const rules = settle([...policy.rules, ...machineRules(policy, sockets.paths, env['XDG_RUNTIME_DIR'])]);
  const pinned = foldersAboveCovered(rules, policy.roots);
  if (rules.length + pinned.length > MAX_MOUNTS) {
    throw new Error(
      `The sandbox would have to cover ${rules.length + pinned.length} paths, and can cover ${MAX_MOUNTS}. Name whole folders in .outriggerignore, not the many files in them.`,
    );
  }
  const copyOf = (index: number) => join(policy.controlFolder, String(index));
  for (const [index, rule] of rules.entries()) {
    if (rule.kind !== 'replace') continue;
    await writeFile(copyOf(index), rule.content);
    // Git tells by the index's time which of its entries it can trust.
    if (rule.modifiedAt) await utimes(copyOf(index), rule.modifiedAt, rule.modifiedAt);
  }
  const filter = network ? socketFilter(sockets.abstractLengths, process.arch) : undefined;
  await writeFile(join(policy.controlFolder, 'filter'), filter ?? '');
  const args = bubblewrapArgs(rules, pinned, copyOf);
  if (network) args.push('--share-net');
  if (filter) args.push('--seccomp', '9');
  return { rules, args };
}

/** Renaming one of these would move a hidden path from under its rule, or make room for a copy of a protected one. */
function foldersAboveCovered(rules: Rule[], roots: string[]): string[] {
  const above = rules.flatMap(({ kind, path }) =>
    ['hide', 'replace', 'protect'].includes(kind) ? wayUp(path).slice(1) : [],
  );
  return [...new Set(above)].filter((path) => roots.some((root) => path !== root && isInside(root, path))).sort();
}
