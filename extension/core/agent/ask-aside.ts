import type { Activity } from '../../../shared/chats';
import { Failure } from '../failure';
import type { ModelEnd, ModelRequest, Receipt } from '../model';
import { partialUsage, pricedUsage } from '../usage';
import { askDespiteImages } from './refused-images';
import { beginRequest, withFailure } from './request-facts';
import { showNews } from './show-news';
import type { Turn } from './turn';

interface Purpose {
  by: 'compaction' | 'refinement';
  /** Shown again once a model has loaded. */
  activity: Activity;
  /** A longer answer is broken off, as if at the output limit. */
  mostCharacters: number;
}

/** A request whose reply is no part of the chat. Only its text and its cost count: a call is never run or recorded. */
export async function askAside(
  turn: Turn,
  request: ModelRequest,
  { by, activity, mostCharacters }: Purpose,
): Promise<{ answer: string; reason: ModelEnd['reason'] }> {
  const { model, signal, record } = turn;
  let answer = '';
  let end: ModelEnd | undefined;
  let receipt: Receipt = {};
  let isLoading = false;
  signal.throwIfAborted();
  let facts = beginRequest(model);
  try {
    for await (const event of askDespiteImages(turn, request, (reported) => (receipt = reported))) {
      signal.throwIfAborted();
      if (event.type === 'warning' || event.type === 'progress') showNews(turn, event);
      else if (isLoading) turn.setActivity(activity);
      isLoading = event.type === 'progress';

      if (event.type === 'answer') answer += event.text;
      else if (event.type === 'reclassify') answer = '';
      else if (event.type === 'end') end = event;
      if (answer.length > mostCharacters) return { answer, reason: 'output-limit' };
    }
  } catch (error) {
    if (!signal.aborted) facts = withFailure(facts, error);
    throw error;
  } finally {
    record({ type: 'spent', usage: end ? pricedUsage(end, model) : partialUsage(receipt, model), request: facts, by });
  }
  if (!end) throw new Failure('The reply broke off before its end.', { transient: true });
  return { answer, reason: end.reason };
}
