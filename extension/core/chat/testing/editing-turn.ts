import * as z from 'zod';
import type { Reply } from '../../../../e2e/servers/script';
import { chatRig, read, tool } from '../../../testing/chat-rig';
import type { Edits } from '../../edits/edits';
import { proposeChanges } from '../../edits/propose';
import { changesFor, editsOn } from '../../edits/testing/edits';
import type { Tool } from '../../tool';
import { diskWorkspace } from '../../workspace/testing/disk-workspace';
import { intercepted, restoreSnapshot, snapshotOf, type Interceptor, type Snapshot, type StorageKind } from './faults';

const file = (bytes: string, isExecutable = false) => ({ bytes, isExecutable });
const changed = { new: 'folder', 'new/made': file('made\n'), 'new/moved': file('moving\n', true) } as const;

/** The workspace before the turn, after its first edit, and after its second. Both add a line, so a repeat would show. */
export const STAGES: Snapshot[] = [
  { notes: file('start\n'), deleted: file('deleted\n', true), moving: file('moving\n', true) },
  { notes: file('start\nfirst\n'), ...changed },
  { notes: file('start\nfirst\nsecond\n'), ...changed },
];

export const ANSWER = 'That is all.';

/** A chat in Auto whose model reads a file, changes four in one call, and then makes a second edit. */
export async function editingTurn(kind: StorageKind) {
  const disk = await diskWorkspace();
  const project = disk.pathOf('.');
  restoreSnapshot(project, STAGES[0]!);
  let edits: Edits;
  /** What the current window has done. */
  let done = { reads: 0, edits: 0 };

  const change: Tool<{ line: string }> = {
    name: 'files/change',
    description: 'Changes files.',
    effect: 'write',
    schema: z.object({ line: z.string() }),
    async prepare({ line }, context) {
      const more = line === 'first' && { 'new/made': 'made\n', deleted: null, 'new/moved': { from: 'moving' } };
      const wanted = { notes: `${await disk.text('notes')}${line}\n`, ...more };
      const call = await proposeChanges(edits, await changesFor(edits.workspace, wanted), context);
      return { ...call, run: (...given) => call.run(...given).then((output) => (done.edits++, output)) };
    },
  };
  const rig = await chatRig({
    tools: [tool('files/read', 'read', () => (done.reads++, 'The text.')), change],
    services: {
      permissions: { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} },
      changeMadeBy: (chatId, row) => edits.changeMadeBy(chatId, row),
    },
  });
  rig.server.replyAlways(({ body }) => nextReply(body.messages as WireMessage[]));

  return {
    ...rig,
    files: () => snapshotOf(project),
    disk: () => ({ storage: snapshotOf(rig.root), files: snapshotOf(project) }),
    setDisk({ storage, files }: { storage: Snapshot; files: Snapshot }) {
      restoreSnapshot(rig.root, storage);
      restoreSnapshot(project, files);
    },

    /** A window whose user allows whatever asks. */
    async open(intercept: Interceptor = () => {}) {
      const { storage, workspace } = intercepted(kind, rig.root, disk.workspace, intercept);
      const engine = editsOn(workspace, storage);
      const { chat, chats } = await rig.openWindow(storage);
      edits = engine.edits;
      done = { reads: 0, edits: 0 };
      const asked: number[] = [];
      chats.listen({
        rows({ changes }) {
          for (const each of changes) {
            if (each.op !== 'set' || each.row.kind !== 'tool' || each.row.state !== 'waiting') continue;
            asked.push(each.index);
            void chat.approvals.decide(each.index, { allowed: true });
          }
        },
      });
      return { ...engine, chat, done, asked };
    },
  };
}

interface WireMessage {
  role: string;
  content?: string;
  tool_call_id?: string;
  tool_calls?: { id: string; function: { arguments: string } }[];
}

/** Makes each call once for a message, unless an earlier one has succeeded. */
function nextReply(messages: WireMessage[]): Reply {
  const question = messages.findLastIndex(({ role }) => role === 'user');
  const succeeded = (id: string) =>
    messages.some(
      (message) => message.tool_call_id === id && /^(Edited|The text|The change was)/.test(message.content!),
    );
  const isMade = (word: string) =>
    messages.some(({ tool_calls = [] }, position) =>
      tool_calls.some((call) => call.function.arguments.includes(word) && (position > question || succeeded(call.id))),
    );
  const adding = (line: string) => ({ name: 'files_change', arguments: { line } });
  const calls = [...(isMade('notes') ? [] : [read('notes')]), ...(isMade('first') ? [] : [adding('first')])];
  if (calls.length === 0 && !isMade('second')) calls.push(adding('second'));
  return { calls, text: calls.length === 0 ? ANSWER : '', pieceLength: 100 };
}
