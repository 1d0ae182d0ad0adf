import { until } from '../../../../shared/testing/waiting';
import type { CommandCardData } from '../../../../shared/commands';
import type { Decision, RuleAction } from '../../../../shared/permissions';
import type { ToolRow } from '../../../../shared/rows';
import { createRpcClient } from '../../../../shared/rpc/client';
import { answerRequest } from '../../../../shared/rpc/server';
import type { Standing } from '../../../core/agent/permission';
import { editsOn } from '../../../core/edits/testing/edits';
import { Features } from '../../../core/features';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { tempStorage } from '../../../testing/temp-storage';
import type { CommandHost } from '../command-host';
import { terminalFeature } from '../index.node';
import type { RunInput } from '../run-tool.node';

type Answer = (call: { chatId: string; row: number }) => Promise<Partial<Decision> | void>;

/** The feature on the real gate, in a real folder. */
export async function commandRig(files: Record<string, string> = {}, folders?: string[]) {
  const disk = await diskWorkspace(files, { folders });
  const saved = tempStorage();
  const user = {
    sandbox: 'off' as ReturnType<CommandHost['sandboxSetting']>,
    mode: 'ask' as Standing['mode'],
    rule: undefined as RuleAction | undefined,
  };
  const { edits } = editsOn(disk.workspace, saved.storage);
  const host: CommandHost = { edits, storage: saved.storage, sandboxSetting: () => user.sandbox };
  const rig = await chatRig({ services: { permissions: { standingOf: async () => user, remember: async () => {} } } });
  const { chat } = rig;
  const features = new Features();
  features.add(terminalFeature(host, rig.chats, {} as never));
  Object.assign(rig.capabilities, { tools: await features.tools(), contextSources: features.contextSources });
  const rpc = createRpcClient(async (message) =>
    rpc.receive((await answerRequest(features.handlers, message, {} as never))!),
  );

  async function lastCall() {
    const rows = await rowsOf(chat);
    const index = rows.findLastIndex(({ kind }) => kind === 'tool');
    const row = rows[index] as ToolRow;
    return { index, row, card: row?.card?.data as CommandCardData };
  }

  /** Answers the call that waits, if one does. */
  async function answerWith(answer?: Answer) {
    const hasBegun = async () => {
      const { row, card } = await lastCall();
      return (
        row?.state === 'waiting' || (row?.state === 'running' && card.startedAt) || chat.status.activity.kind === 'idle'
      );
    };
    await until(hasBegun);
    const { index, row } = await lastCall();
    if (row.state !== 'waiting') return false;
    await chat.approvals.decide(index, { allowed: true, ...(await answer?.({ chatId: chat.id, row: index })) });
    return true;
  }

  /** Has the model call the tool. Returns whether it asked. */
  async function begin(input: string | RunInput, answer?: Answer) {
    rig.server.reply({
      calls: [{ name: 'terminal_run', arguments: typeof input === 'string' ? { command: input } : input }],
    });
    rig.server.reply({ text: 'Done.' });
    await chat.send('Go', []);
    return answerWith(answer);
  }

  async function run(input: string | RunInput, answer?: Answer) {
    const asked = await begin(input, answer);
    await chat.settled();
    const result = rig.messages().findLast(({ role }) => role === 'tool')!.content as string;
    return { asked, result, ...(await lastCall()) };
  }

  const slash = (text: string) => features.runSlashCommand('terminal', { chatId: chat.id, text, view: {} as never });
  /** Whether a command asks. It is then denied. */
  const asks = async (input: string | RunInput) => (await run(input, async () => ({ allowed: false }))).asked;
  const allowAlways = (input: string | RunInput, match: 'exact' | 'prefix') =>
    run(input, (call) => rpc.request('terminal/allow', { ...call, match }));

  return {
    ...rig,
    disk,
    saved,
    user,
    commandHost: host,
    rpc,
    lastCall,
    answerWith,
    begin,
    run,
    slash,
    asks,
    allowAlways,
  };
}
