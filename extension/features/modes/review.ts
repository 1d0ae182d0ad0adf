import { artifactIn } from '../../../shared/artifacts';
import { readArtifact } from '../../core/artifact';
import { readRow } from '../../core/chat/read-rows';
import { inertMarkdown } from '../../core/inert-markdown';
import type { ChatLog } from '../../core/log/chat-log';
import type { View } from '../../core/views';

export async function openArtifact(
  log: ChatLog,
  index: number,
  show: (name: string, text: string) => Promise<void>,
): Promise<void> {
  const row = await readRow(log, index);
  const artifact = artifactIn(row);
  if (!artifact || row.kind !== 'tool') throw new Error('This message holds no document.');
  const fileName = row.title.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
  await show(fileName, inertMarkdown(await readArtifact(log.blobs, artifact)));
}

/** Opens the review of the proposal that waits, or else the Changes drawer. */
export async function openDiffs(log: ChatLog, view: View): Promise<void> {
  for (const index of log.state.openRows) {
    const row = await readRow(log, index);
    if (row.kind === 'tool' && row.state === 'waiting' && row.card?.kind === 'diff') {
      return view.notify('view/open-dialog', { name: 'review', row: index });
    }
  }
  view.notify('view/open-dialog', { name: 'changes' });
}
