import * as z from 'zod';
import type { AnsweredCall, AssistantMessage } from '../core/model';
import { parseJson } from '../core/json';

const layout = z.array(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('reasoning'), item: z.record(z.string(), z.unknown()) }),
    z.object({ kind: z.literal('text'), length: z.number(), phase: z.enum(['commentary', 'final_answer']).optional() }),
    z.object({ kind: z.literal('call') }),
  ]),
);

/** One place in a reply. The log has the text and the calls, so only their order is kept with the reasoning. */
export type Slot = z.infer<typeof layout>[number];

export type Part =
  | { kind: 'reasoning'; item: Record<string, unknown> }
  | { kind: 'text'; text: string; phase?: 'commentary' | 'final_answer' }
  | { kind: 'call'; call: AnsweredCall };

/** A reply's `replay`, if it has anything that its text and calls do not say. */
export function saveLayout(slots: Slot[]): string | undefined {
  const matters = slots.some((slot) => slot.kind === 'reasoning' || (slot.kind === 'text' && slot.phase));
  return matters ? JSON.stringify(slots) : undefined;
}

/** A past reply in the order it was written, with its reasoning where that is still good. */
export function partsOf({ text, calls, own }: AssistantMessage, stale = false): Part[] {
  const saved = own?.replay === undefined ? [] : (layout.safeParse(parseJson(own.replay)).data ?? []);
  const parts: Part[] = [];
  let offset = 0;
  let called = 0;
  for (const slot of fit(saved, text, calls)) {
    if (slot.kind === 'reasoning') {
      if (!stale && !own?.prefixChanged) parts.push(slot);
    } else if (slot.kind === 'text') {
      const piece = text.slice(offset, (offset += slot.length));
      if (/\S/.test(piece)) parts.push({ kind: 'text', text: piece, phase: slot.phase });
    } else {
      const call = calls[called++];
      if (call) parts.push({ kind: 'call', call });
    }
  }
  // Servers refuse reasoning that leads to nothing.
  return parts.slice(0, parts.findLastIndex(({ kind }) => kind !== 'reasoning') + 1);
}

/** Where the log differs from the reply, as after a cut, only the reasoning before all else still holds. */
function fit(slots: Slot[], text: string, calls: AnsweredCall[]): Slot[] {
  const length = slots.reduce((sum, slot) => sum + (slot.kind === 'text' ? slot.length : 0), 0);
  const callCount = slots.filter(({ kind }) => kind === 'call').length;
  if ((length === text.length || !text) && callCount === calls.length) return slots;
  const opening = slots.findIndex(({ kind }) => kind !== 'reasoning');
  return [
    ...slots.slice(0, Math.max(opening, 0)),
    { kind: 'text', length: text.length },
    ...calls.map((): Slot => ({ kind: 'call' })),
  ];
}
