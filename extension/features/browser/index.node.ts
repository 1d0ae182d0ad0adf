import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { BrowserHost, Sessions } from './sessions.node';

export function browserFeature(chats: Chats, host: BrowserHost): Feature {
  let sessions: Sessions | undefined;
  chats.listen({ deleted: (chatId) => void sessions?.forget(chatId) });
  return {
    async tools() {
      const [{ browserTool }, { Sessions }] = await Promise.all([import('./tool.node'), import('./sessions.node')]);
      sessions ??= new Sessions(host);
      return [browserTool(sessions)];
    },
    handlers: {
      'browser/screenshot': async ({ chatId, blob }) =>
        Buffer.from(await (await chats.logOf(chatId)).blobs.get(blob)).toString('base64'),
    },
    disposables: [{ dispose: () => sessions?.closeAll() }],
  };
}
