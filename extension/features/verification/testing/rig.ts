import { cpSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { ApprovalMode, Decision } from '../../../../shared/permissions';
import type { ToolRow } from '../../../../shared/rows';
import type { ReportCardData } from '../../../../shared/verification';
import type { Chat } from '../../../core/chat/chat';
import type { Chats } from '../../../core/chat/chats';
import { editsOn } from '../../../core/edits/testing/edits';
import { Features } from '../../../core/features';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { cacheFolderOf } from '../../../node/cache-folder';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { tempStorage } from '../../../testing/temp-storage';
import { terminalFeature } from '../../terminal/index.node';
import { workspaceFeature } from '../../workspace';
import { verificationFeature } from '../index.node';

export const BASELINE = 'Run the check without the edits';

export const replace = (path: string, oldText: string, newText: string) => ({
  name: 'workspace_replace_text',
  arguments: { path, oldText, newText },
});
export const create = (path: string, content: string) => ({
  name: 'workspace_write_file',
  arguments: { path, content },
});
export const run = (command: string, cwd?: string) => ({ name: 'terminal_run', arguments: { command, cwd } });

/** A real chat with the real file tools and commands, on a real folder. `user.answer` decides every approval. */
export async function verifyRig(
  files: Record<string, string>,
  options: { folders?: string[]; maxSteps?: number } = {},
) {
  const disk = await diskWorkspace(files, options);
  const cache = cacheFolderOf(disk.workspace);
  onTestFinished(() => rmSync(cache, { recursive: true, force: true }));
  const { edits, storage } = editsOn(disk.workspace);
  const settings = { isOn: true, timeoutSeconds: 120, sandbox: 'auto' as 'auto' | 'off', mode: 'ask' as ApprovalMode };
  const user = { answer: (_row: ToolRow): Decision | Promise<Decision | undefined> => ({ allowed: true }) };
  const features = new Features();
  let shown: { chat: Chat; chats: Chats };
  features.add(workspaceFeature(edits));
  features.add(terminalFeature({ edits, storage, sandboxSetting: () => settings.sandbox }, {} as never, {} as never));
  features.add(
    verificationFeature({
      edits,
      chats: { logOf: (id) => shown.chats.logOf(id) },
      isOn: () => settings.isOn,
      timeoutSeconds: () => settings.timeoutSeconds,
    }),
  );
  const { answerChecks } = features;
  const permissions = { standingOf: async () => ({ mode: settings.mode }), remember: async () => {} };
  const rig = await chatRig({
    tools: await features.tools(),
    answerChecks,
    maxSteps: options.maxSteps ?? 80,
    services: { permissions },
  });

  function show(window: typeof shown): void {
    const { chat, chats } = (shown = window);
    chats.listen({
      async attention({ kind }) {
        if (kind !== 'approval') return;
        const rows = await rowsOf(chat);
        const index = rows.findIndex((row) => row.kind === 'tool' && row.state === 'waiting');
        const decision = await user.answer(rows[index] as ToolRow);
        if (decision) await chat.approvals.decide(index, decision);
      },
    });
  }
  show(rig);

  const automaticRows = async () =>
    (await rowsOf(shown.chat)).filter((row): row is ToolRow => row.kind === 'tool' && !!row.automatic);
  return {
    ...rig,
    disk,
    settings,
    user,
    /** Scripts the model: each list of calls is one step, and `'done'` is an answer. */
    script(...steps: (object[] | 'done')[]) {
      for (const step of steps) rig.server.reply(step === 'done' ? { text: 'Done.' } : { calls: step as never });
    },
    /** Opens the chat again from its files, as after a reload. */
    async reload() {
      show(await rig.openWindow());
      return shown.chat;
    },
    /** Opens the chat from its files as they are now, as after a crash in the middle of a turn. */
    async crash() {
      await shown.chat.log.flush();
      const copy = tempStorage();
      cpSync(rig.root, copy.root, { recursive: true });
      rmSync(join(copy.root, 'chats', shown.chat.id, 'lock'), { force: true });
      shown.chat.stop();
      await shown.chat.settled();
      show(await rig.openWindow(copy.storage));
      await shown.chat.recover();
      return shown.chat;
    },
    /** What Outrigger did by itself, with a run in the copy as `baseline`. */
    async steps() {
      const titles = (await automaticRows()).map(({ title }) => title);
      return titles.map((title) => (title === BASELINE ? 'baseline' : title));
    },
    async report() {
      const row = (await automaticRows()).findLast(({ card }) => card?.kind === 'report');
      return row && { title: row.title, summary: row.summary, state: row.state, ...(row.card!.data as ReportCardData) };
    },
    lastMessage: () => rig.messages().at(-1)!.content as string,
    names: () => (readdirSync(disk.pathOf('.'), { recursive: true }) as string[]).toSorted(),
  };
}
