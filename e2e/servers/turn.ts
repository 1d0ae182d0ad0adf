import type { Turn } from './protocols/protocol';
import type { Reply } from './script';

export function turnOf(reply: Reply, serial: number, requestLength: number): Turn {
  const { reasoning = '', text = '', calls = [], finish, cachedTokens, cost } = reply;
  return {
    serial,
    reasoning,
    text,
    finish,
    cachedTokens,
    cost,
    calls: calls.map((call, index) => ({
      id: call.id ?? `call_${serial}_${index}`,
      name: call.name,
      arguments: typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments),
    })),
    inputTokens: reply.inputTokens ?? Math.ceil(requestLength / 4),
    outputTokens: reply.outputTokens ?? Math.ceil((reasoning.length + text.length) / 4) + 10 * calls.length,
    stream: (whole, eventFor) => split(whole, reply).map((piece) => ({ piece, event: eventFor(piece) })),
  };
}

/** A piece ends at the marker, so a test knows exactly what has arrived. */
function split(text: string, { holdAfter, cutAfter, endAfter, pieceLength = 8 }: Reply): string[] {
  const marker = holdAfter || cutAfter || endAfter;
  const end = marker && text.includes(marker) ? text.indexOf(marker) + marker.length : 0;
  const piece = new RegExp(`.{1,${pieceLength}}`, 'gsu');
  return [text.slice(0, end), text.slice(end)].flatMap((part) => part.match(piece) ?? []);
}
