import * as z from 'zod';
import type { DiffCardData } from '../../../../shared/cards';
import type { Decision } from '../../../../shared/permissions';
import type { ToolRow } from '../../../../shared/rows';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import type { Tool } from '../../tool';
import { diskWorkspace } from '../../workspace/testing/disk-workspace';
import { proposeChanges } from '../propose';
import { changesFor, editsOn } from './edits';

export const TWENTY_LINES = Array.from({ length: 20 }, (_, index) => `line ${index + 1}\n`).join('');

/** A chat in which the model's proposal of these changes, to files on disk, waits for the user. */
export async function proposalRig(files: Record<string, string>, wanted: Parameters<typeof changesFor>[1]) {
  const disk = await diskWorkspace(files);
  const { edits } = editsOn(disk.workspace);
  const tool: Tool = {
    name: 'files/change',
    description: 'Change files.',
    effect: 'write',
    schema: z.object({}),
    prepare: async (_, context) => proposeChanges(edits, await changesFor(disk.workspace, wanted), context),
  };
  const { chat, server, waitingRow, messages } = await chatRig({ tools: [tool] });
  server.reply({ calls: [{ name: 'files_change', arguments: {} }] });
  server.reply({ text: 'Done.' });
  await chat.send('Change it', []);
  const row = await waitingRow();
  const call = async () => (await rowsOf(chat))[row] as ToolRow;
  return {
    chat,
    row,
    call,
    proposal: async () => ((await call()).card!.data as DiffCardData).proposal,
    texts: () => Promise.all(Object.keys(files).map((name) => disk.text(name))),
    /** Returns what the model is told. */
    async decide(decision: Decision) {
      await chat.approvals.decide(row, decision);
      await chat.settled();
      return messages().findLast(({ role }) => role === 'tool')?.content;
    },
  };
}
