import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { createRpcClient } from '../../../../shared/rpc/client';
import { answerRequest } from '../../../../shared/rpc/server';
import { editsOn } from '../../../core/edits/testing/edits';
import type { Storage } from '../../../core/log/storage';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { chatRig } from '../../../testing/chat-rig';
import { workspaceTools } from '../../workspace/tools';
import { changesFeature } from '..';
import type { Parts } from '../parts';

/** A chat in Auto, with the real file tools and this feature, on a real folder. */
export async function changesRig(
  files: Parameters<typeof diskWorkspace>[0] = {},
  pickRecordedChange: (parts: Parts) => Promise<void> = async () => {},
) {
  const disk = await diskWorkspace(files);
  const permissions = { standingOf: async () => ({ mode: 'auto' as const }), remember: async () => {} };
  const rig = await chatRig({ services: { permissions } });
  const others = { unsaved: [] as string[], watched: [] as string[] };

  async function openWindow(storage: Storage = rig.storage) {
    const { chats, chat } = await rig.openWindow(storage);
    const { edits } = editsOn(disk.workspace, storage);
    const notify = (name, data) => rpc.receive({ type: 'notification', name, data });
    const view = { isVisible: true, notify, reveal: async () => {}, setTitle() {} };
    const logError = (error: unknown) => Promise.reject(error);
    const feature = changesFeature(
      { edits, chats, storage, views: { all: () => [view], active: () => view }, logError },
      { others: { unsaved: () => others.unsaved, watched: () => others.watched }, pickRecordedChange },
    );
    const rpc = createRpcClient(async (message) =>
      rpc.receive((await answerRequest(feature.handlers!, message, view))!),
    );
    rig.capabilities.tools = [...workspaceTools(edits), ...feature.tools!];
    rig.capabilities.contextSources = feature.contextSources!;
    const chatId = chat.id;
    const list = (most = 100) => rpc.request('changes/list', { chatId, files: most, records: most });

    return {
      edits,
      chats,
      chat,
      chatId,
      feature,
      rpc,
      list,
      summary: () => rpc.request('changes/summary', { chatId }),

      /** One turn, in which the model reads and then writes these files. Returns its message's row, and its records. */
      async turn(message: string, writes: Record<string, string> = {}) {
        const row = chat.log.state.rowCount;
        for (const [path, content] of Object.entries(writes)) {
          const read = { name: 'workspace_read_file', arguments: { path } };
          rig.server.reply({ calls: [read, { name: 'workspace_write_file', arguments: { path, content } }] });
        }
        rig.server.reply({ text: 'Done.' });
        await rig.say(message, chat);
        const { records } = await list();
        return {
          row,
          ids: records
            .slice(0, Object.keys(writes).length)
            .map(({ id }) => id)
            .toReversed(),
        };
      },
    };
  }

  /** Every file's text, by its path. */
  async function snapshot() {
    const entries = await readdir(disk.pathOf('.'), { recursive: true, withFileTypes: true });
    const paths = entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => relative(disk.pathOf('.'), join(parentPath, name)));
    return Object.fromEntries(await Promise.all(paths.map(async (path) => [path, await disk.text(path)])));
  }

  return { rig, disk, others, snapshot, openWindow, ...(await openWindow()) };
}
