import type { Origin } from '../../../shared/events';
import { Failure } from '../failure';
import type { ModelEnd, ModelRequest } from '../model';
import { EditPreviews } from './edit-previews';
import { askDespiteImages } from './refused-images';
import { ReplyRecorder } from './reply-recorder';
import { ATTEMPTS, retryDelay } from './retry';
import { showNews } from './show-news';
import type { Turn } from './turn';

/** Streams one reply into the log. A transient fault is tried again, but only while nothing has been shown. */
export async function streamReply(turn: Turn, request: ModelRequest, origin: Origin): Promise<ModelEnd> {
  for (let attempt = 1; ; attempt++) {
    const reply = new ReplyRecorder(turn, attempt);
    try {
      return await receive(turn, request, origin, reply);
    } catch (error) {
      reply.abandon(turn.signal.aborted ? 'stopped' : 'failed', error);
      if (turn.signal.aborted || reply.isShown || !(error instanceof Failure)) throw error;
      const delay = retryDelay(error, attempt);
      const seconds = Math.ceil(delay / 1000);
      turn.setActivity({ kind: 'retrying', attempt: attempt + 1, attempts: ATTEMPTS, seconds, cause: error.message });
      await turn.wait(delay);
    }
  }
}

async function receive(turn: Turn, request: ModelRequest, origin: Origin, reply: ReplyRecorder): Promise<ModelEnd> {
  turn.signal.throwIfAborted();
  turn.setActivity({ kind: 'requesting' });
  const previews = new EditPreviews(turn);
  for await (const event of askDespiteImages(turn, request, (receipt) => (reply.receipt = receipt))) {
    turn.signal.throwIfAborted();
    if (event.type === 'warning' || event.type === 'progress') showNews(turn, event);
    else if (event.type === 'reclassify') reply.reclassify();
    else if (event.type === 'call-piece') await previews.add(event);
    else if (event.type !== 'end') reply.add(event.type, event.text);
    else {
      reply.end(event, origin);
      if (event.reason === 'complete' && event.calls.length === 0 && !reply.hasAnswer) {
        throw new Failure('The model returned no answer.');
      }
      return event;
    }
  }
  throw new Failure('The reply broke off before its end.', { transient: true });
}
