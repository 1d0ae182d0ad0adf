import type { LatestTodos, TodosCardData } from '../../../shared/todos';
import { readRow } from '../../core/chat/read-rows';
import type { ChatLog } from '../../core/log/chat-log';
import { replacedRows } from '../../core/log/log-state';

/** The last list that was not set aside. It reads a segment or two, however long the chat is. */
export async function latestTodos(log: ChatLog): Promise<LatestTodos | undefined> {
  let row = log.state.lastCards?.todos;
  for (const { start, end } of replacedRows(log.state).toReversed()) {
    if (row !== undefined && row >= start && row < end) row = (await log.stateBefore(start)).lastCards?.todos;
  }
  if (row === undefined) return undefined;
  const found = await readRow(log, row);
  return found.kind === 'tool' && found.card ? { row, ...(found.card.data as TodosCardData) } : undefined;
}
