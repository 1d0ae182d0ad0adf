import * as z from 'zod';
import { demand } from './protocol';

export const toolName = z.string().regex(/^[A-Za-z0-9_-]{1,64}$/);
export const toolSchema = z.looseObject({ type: z.literal('object') });
export const jsonObject = z.record(z.string(), z.unknown());
export const argumentsText = z.string().refine(isJsonObject, 'arguments must be the text of a JSON object');
export const visibleText = z.string().regex(/\S/, 'text content blocks must contain non-whitespace text');
export const openAiEffort = z.enum(['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max']);

function isJsonObject(text: string): boolean {
  try {
    return jsonObject.safeParse(JSON.parse(text)).success;
  } catch {
    return false;
  }
}

/** Demands that ids are unique, and that each call gets exactly one result before the chat goes on. */
export class CallLedger {
  private readonly seen = new Set<string>();
  private readonly waiting = new Set<string>();

  call(id: string): void {
    demand(!this.seen.has(id), `Call ids must be unique: ${id}`);
    this.seen.add(id);
    this.waiting.add(id);
  }

  result(id: string): void {
    demand(this.waiting.delete(id), `No call is waiting for the result ${id}`);
  }

  demandAnswered(): void {
    demand(this.waiting.size === 0, `No result follows the calls ${[...this.waiting].join(', ')}`);
  }
}
