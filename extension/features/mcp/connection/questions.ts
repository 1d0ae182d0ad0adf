import type { ElicitRequest, ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { unlessAborted } from '../../../core/abort';
import type { CallOptions } from './port';

interface Call {
  onElicit: CallOptions['onElicit'];
  ended: AbortSignal;
  isAsking: boolean;
}

/** Hands each question of a server's to the call that caused it. */
export class Questions {
  /** By the call's arguments: that object is all that a transport sees of it. */
  private readonly calls = new Map<object, Call>();

  async during<Value>(input: object, onElicit: Call['onElicit'], run: () => Promise<Value>): Promise<Value> {
    const end = new AbortController();
    this.calls.set(input, { onElicit, ended: end.signal, isAsking: false });
    try {
      return await run();
    } finally {
      this.calls.delete(input);
      end.abort();
    }
  }

  /** Where the cause is unknown, the newest call that waits stands in, and the next one if that ends first. */
  async ask(
    request: ElicitRequest['params'],
    cause: object | undefined,
    withdrawn: AbortSignal,
  ): Promise<ElicitResult> {
    const suspects = [...this.calls].flatMap(([input, call]) => (!cause || input === cause ? [call] : [])).reverse();
    let action: 'decline' | 'cancel' = 'decline';
    for (const call of suspects.toSorted((a, b) => Number(a.isAsking) - Number(b.isAsking))) {
      if (!call.onElicit || call.ended.aborted || withdrawn.aborted) continue;
      const signal = AbortSignal.any([call.ended, withdrawn]);
      call.isAsking = true;
      try {
        const answer = await unlessAborted(call.onElicit(request, signal), signal);
        // The SDK fills in defaults only where there is content.
        if (!signal.aborted) return answer.action === 'accept' ? { ...answer, content: { ...answer.content } } : answer;
      } catch {
        if (!signal.aborted) return { action: 'cancel' };
      } finally {
        call.isAsking = false;
      }
      action = 'cancel';
    }
    return { action };
  }
}
