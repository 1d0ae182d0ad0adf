import { createRpcClient } from '../../../../shared/rpc/client';
import { answerRequest } from '../../../../shared/rpc/server';
import type { MachineFacts } from '../../../core/machine-facts';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { chatRig } from '../../../testing/chat-rig';
import { attachmentsFeature } from '..';
import type { Editor } from '../parts';
import { createService } from '../service';

/** The feature on a real folder and a real chat, with an editor that has nothing open. */
export async function attachRig(...setup: Parameters<typeof diskWorkspace>) {
  const [disk, rig] = await Promise.all([diskWorkspace(...setup), chatRig()]);
  const facts: MachineFacts = {};
  const shown: string[] = [];
  const editor: Editor = {
    activePlace: () => undefined,
    ownUri: (uri) => uri,
    symbols: async () => [],
    tabs: () => [],
    diagnostics: () => new Map(),
    executions: () => [],
    silentTerminals: () => [],
    reveal: async () => {},
    showText: async (_, text) => void shown.push(text),
  };
  const feature = attachmentsFeature(async () =>
    createService({ workspace: disk.workspace, chats: rig.chats, facts, editor, mostTokens: () => 64_000 }),
  );
  rig.capabilities.contextSources.push(...feature.contextSources!);
  const rpc = createRpcClient(async (message) =>
    rpc.receive((await answerRequest(feature.handlers!, message, undefined))!),
  );
  const chatId = rig.chat.id;
  const take = (target) => rpc.request('attachments/take', { chatId, target });
  return {
    ...rig,
    disk,
    facts,
    editor,
    take,
    image: (bytes: Buffer, name = 'shot.png') =>
      rpc.request('attachments/take-image', { chatId, name, base64: bytes.toString('base64') }),
    upload: (name: string, text: string) =>
      rpc.request('attachments/take-upload', { chatId, name, base64: Buffer.from(text).toString('base64') }),
    search: async (query: string, among = 'files') =>
      (await rpc.request('attachments/search', { chatId, query, among })).matches.map(
        ({ path, symbol }) => symbol ?? path,
      ),
    /** What the chip of this source holds. */
    async captured(source: string) {
      await rpc.request('attachments/open', { chatId, attachment: await take({ source }) });
      return shown.pop()!;
    },
  };
}
