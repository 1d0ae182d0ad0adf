import type { ModelEvent } from '../model';
import type { Turn } from './turn';

/** What a model says of itself, and not as part of its reply. */
export function showNews(turn: Turn, event: Extract<ModelEvent, { type: 'warning' | 'progress' }>): void {
  if (event.type === 'warning') return turn.notify({ level: 'warning', title: event.title, detail: event.detail });
  turn.setActivity({ kind: 'loading', stage: event.stage, amount: event.amount });
  if (event.asks) turn.callToDialog?.(event.stage);
}
