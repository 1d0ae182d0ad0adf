import type { Staying } from '../../../shared/contract/changes';
import type { ChangeRecord } from '../../core/edits/change-record';

/** What the commands among these records changed beyond undoing. Gaps come first, since they may hide the most. */
export function unrestorableIn(records: ChangeRecord[]): Staying[] {
  const gaps = [...new Set(records.flatMap(({ command }) => command?.gap ?? []))].map((gap) => {
    const [first, ...more] = records.filter(({ command }) => command?.gap === gap);
    return { path: `“${first?.title}”${more.length > 0 ? `, and ${more.length} more` : ''}:`, reason: gap };
  });
  const files = new Map<string, Staying>();
  for (const { uri, path, reason } of records.flatMap(({ command }) => command?.unrestorable ?? []))
    files.set(uri, { path, reason });
  return [...gaps, ...files.values()];
}
