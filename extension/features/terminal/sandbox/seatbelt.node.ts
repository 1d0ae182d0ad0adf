import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../../../../shared/errors';
import type { Launch } from '../launch';
import { textOrNone } from './disk.node';
import { explainFailure } from './explain';
import { makePolicy } from './policy.node';
import { settle } from './rules';
import type { Confined, ConfineOptions, NoSandbox, Sandbox } from './sandbox';
import { seatbeltProfile } from './seatbelt-profile';
import { serverPorts, trackServer } from './servers.node';

const PROGRAM = '/usr/bin/sandbox-exec';
const NOTE_GROUP = '/bin/ps -o pgid= -p $$ >"$0/group"; exec "$@"';

const run = async (program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd: '/', env: {}, timeout: 15_000, maxBuffer: 2 ** 24 })).stdout;

export async function findSeatbelt(): Promise<Sandbox | NoSandbox> {
  const profile = seatbeltProfile({ rules: [], roots: [], tempFolder: '/var/empty', network: false, closedPorts: [1] });
  try {
    await run(PROGRAM, '-p', profile, '/usr/bin/true');
    return { confine };
  } catch (error) {
    const complaint = (error as { stderr?: string }).stderr?.trim() || messageOf(error).split('\n')[0];
    return { missing: `macOS refused to make a sandbox. It does so when VS Code itself runs in one. (${complaint})` };
  }
}

async function confine(launch: Launch, options: ConfineOptions): Promise<Confined> {
  const { network, isServer } = options;
  const listening = network ? '' : await run('/usr/sbin/netstat', '-an', '-p', 'tcp');
  const closedPorts = portsIn(listening, /\.(\d+) +\S+ +LISTEN/g).filter((port) => !serverPorts().includes(port));
  const policy = await makePolicy(PROGRAM, launch, options, []);
  const { tempFolder, controlFolder } = policy;
  const rules = settle([...policy.rules, { kind: 'write', path: tempFolder }]);
  const profile = join(controlFolder, 'profile.sb');
  await writeFile(profile, seatbeltProfile({ ...policy, rules, network, closedPorts }));

  async function findPorts() {
    const group = textOrNone(join(controlFolder, 'group'))?.trim();
    const open = group && (await run('/usr/sbin/lsof', '-nP', '-a', '-g', group, '-iTCP', '-sTCP:LISTEN', '-Fn'));
    return portsIn(open ?? '', /^n(?:\*|127\.0\.0\.1|\[::1\]):(\d+)$/gm);
  }
  const server = isServer ? trackServer(findPorts) : undefined;
  return {
    launch: {
      program: '/bin/sh',
      args: ['-c', NOTE_GROUP, controlFolder, PROGRAM, '-f', profile, launch.program, ...launch.args],
      cwd: launch.cwd,
      env: { ...policy.env, TMPDIR: tempFolder, TMP: tempFolder, TEMP: tempFolder },
    },
    explain: (output) => explainFailure(output, { ...policy, rules, network }),
    ports: async () => server?.ports() ?? [],
    takenPorts: () => [],
    review: policy.review,
    async dispose() {
      await server?.stop();
      await policy.dispose();
    },
  };
}

function portsIn(listing: string, pattern: RegExp): number[] {
  return [...new Set([...listing.matchAll(pattern)].map(([, port]) => Number(port)))];
}
