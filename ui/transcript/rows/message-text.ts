import type { ReplyRow, UserRow } from '../../../shared/rows';
import { rpc } from '../../shell/rpc';

/** The id of the element that holds a message's text. */
export function textIdOf(index: number): string {
  return `message-text-${index}`;
}

export function textOf(row: UserRow | ReplyRow): string {
  return row.kind === 'user' ? row.text : row.answer;
}

/** All of a message's text, even when its row is a preview. */
export async function readWholeText(chatId: string, index: number, row: UserRow | ReplyRow): Promise<string> {
  if (!row.omitted) return textOf(row);
  const whole = await rpc.request('chat/whole-row', { chatId, row: index });
  if (whole.kind !== row.kind) throw new Error('This message could not be read.');
  return textOf(whole);
}
