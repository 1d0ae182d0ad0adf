import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { changesRig } from '../../../changes/testing/rig';
import { LIMITS, type Limits } from '../snapshot';
import { Tracker } from '../tracker.node';

/** A chat with the Changes feature on a real folder, in which real shell commands are tracked. */
export async function trackingRig(files: Parameters<typeof changesRig>[0] = {}, limits: Partial<Limits> = {}) {
  const rig = await changesRig(files);
  const { chatId, disk, rpc } = rig;
  const tracker = new Tracker(rig.edits, { ...LIMITS, ...limits });
  // The summary of the last record is still being stored, in a folder that is about to go.
  onTestFinished(async () => void (await rig.list(0)));
  const { row } = await rig.turn('Go');
  const shell = async (command: string) =>
    (await promisify(execFile)('sh', ['-c', command], { cwd: disk.pathOf('.') })).stdout;
  const begin = (label = {}) =>
    tracker.begin({ chatId, row: row + 1, title: 'Run it', ...label }, new AbortController().signal);
  const plan = () => rpc.request('changes/plan-rewind', { chatId, row });

  return {
    ...rig,
    tracker,
    row,
    shell,
    begin,
    plan,
    async run(command: string) {
      const end = await begin();
      await shell(command);
      return end();
    },
    /** Returns what stayed, as the dialog words it. */
    async rewind() {
      const { digest, staying } = await plan();
      await rpc.request('changes/rewind', { chatId, row, conversation: false, files: digest });
      return staying.map(({ path, reason }) => `${path} ${reason}`);
    },
    /** Every name, kind, permission and checksum. */
    fingerprint: () => shell(`(find . -printf '%p %y %m\\n'; find . -type f -exec cksum {} +) | LC_ALL=C sort`),
  };
}
