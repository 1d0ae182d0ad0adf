import { Edits } from '../../extension/core/edits/edits';
import { Journal } from '../../extension/core/edits/journal';
import { Drafts } from '../../extension/features/chat/drafts';
import { DraftStore } from '../../extension/features/github/review/drafts/store';
import { MarkedFiles } from '../../extension/features/change-marks/marked-files';
import { consentFile } from '../../extension/features/mcp/consents';
import { StartRecords } from '../../extension/features/terminal/background/start-records';
import { diskStorage } from '../../extension/node/disk-storage';
import type { wholeProduct } from '../../extension/testing/whole-product';

export type Product = Awaited<ReturnType<typeof wholeProduct>>;

/** What the product reads from its storage, as JSON. A later release may add fields to it. */
export async function seenIn({ features, chats, root, disk }: Product) {
  const ask = (method: string, params = {}) => features.handlers[method](params);
  const storage = diskStorage(root);
  const edits = new Edits(disk.workspace, new Journal(storage), () => {});

  async function seenInChat({ id: chatId, title }) {
    const { feed, status } = await chats.get(chatId);
    const { rows } = await feed.page(0, 200);
    const calls = [...rows.keys()].filter((row) => rows[row].kind === 'tool');
    return {
      chatId,
      title,
      selection: status.selection,
      queue: status.queue,
      rows,
      calls: await Promise.all(calls.map((row) => ask('chat/tool-details', { chatId, row }))),
      changes: await ask('changes/summary', { chatId }),
      draft: await new Drafts(storage, chats).read(chatId),
      processes: await new StartRecords(storage).read(chatId),
      reviews: await new DraftStore({ storage, chats, notify() {} }).list(chatId),
    };
  }

  /** New Chat returns to the empty chat that `view.json` names. */
  async function blankChat() {
    const opened: string[] = [];
    const notify = (name: string, data) => name === 'chat/opened' && opened.push(data.status.id);
    await features.handlers['chats/new']({}, { notify, setTitle() {}, async reveal() {} });
    return opened;
  }

  const listed = (await chats.list()).toSorted((a, b) => a.id.localeCompare(b.id));
  const seen = {
    chats: await Promise.all(listed.map(seenInChat)),
    journal: (await edits.journal.list()).toSorted((a, b) => a.at - b.at),
    marks: (await new MarkedFiles(edits, storage, async () => 0).marksOf(disk.uriOf('src/sum.js')))?.marks,
    mode: (await ask('permissions/state')).savedMode,
    rules: (await ask('permissions/rules')).rules,
    commandRules: (await ask('terminal/rules')).rules,
    presets: (await ask('presets/list')).presets.map(({ id, setup }) => ({ id, setup })),
    hooks: (await ask('hooks/list')).components.map(({ path, state }) => ({ path, state })),
    revisions: (await ask('refine/history')).revisions,
    bundles: (await ask('bundles/list')).bundles,
    callers: (await ask('extensions/list-access')).callers,
    consents: (await consentFile(storage).read()).servers,
    blank: await blankChat(),
  };
  return JSON.parse(JSON.stringify(seen));
}
