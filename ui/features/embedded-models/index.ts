import { messageOf } from '../../../shared/errors';
import { announce } from '../../components/live-region';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';
import type { UiFeature } from '../../shell/slots';

let loading: Promise<typeof import('./relay')> | undefined;

export const embeddedFeature: UiFeature = {
  connect() {
    announceStages();
    rpc.on('embedded/call', (order) => {
      loading ??= import('./relay');
      loading.then(
        (relay) => relay.call(order),
        (error: unknown) => {
          loading = undefined;
          const report = { type: 'failure', message: messageOf(error) };
          return rpc.request('embedded/report', { worker: order.worker, report });
        },
      );
    });
    rpc.on('embedded/end', ({ worker }) => void loading?.then((relay) => relay.end(worker)));
  },
};

/** A first load takes minutes. A stage that only comes again, as reading does at each step, is not repeated. */
function announceStages(): void {
  let spoken: string | undefined;
  useChat.subscribe(({ chat }) => {
    if (chat?.activity.kind !== 'loading' || chat.activity.stage === spoken) return;
    spoken = chat.activity.stage;
    announce(`${spoken}.`);
  });
}
