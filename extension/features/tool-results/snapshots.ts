import { isWithin } from '../../../shared/rows';
import { digestOfResult, heldResults, referenceTo, rowOfReference } from '../../core/agent/stored-results';
import type { Turn } from '../../core/agent/turn';
import { ChatLog } from '../../core/log/chat-log';
import { replacedRows } from '../../core/log/log-state';
import { oneLine } from '../../core/text';

export interface Snapshot {
  reference: string;
  digest: string;
  text: string;
}

interface Stored {
  standIn: string;
  content(): Promise<string>;
}

/** The first line of each reference, newest first. */
export async function listSnapshots(turn: Turn): Promise<string[]> {
  const headings: string[] = [];
  for await (const { standIn } of storedIn(turn, 0)) headings.push(headingOf(standIn));
  // Calls that run side by side end in any order.
  const rowOf = (heading: string) => rowOfReference(heading.slice(0, heading.indexOf(':'))) ?? 0;
  return headings.toSorted((a, b) => rowOf(b) - rowOf(a));
}

export async function findSnapshot(turn: Turn, reference: string): Promise<Snapshot> {
  const row = rowOfReference(reference);
  for await (const { standIn, content } of row === undefined ? [] : storedIn(turn, row)) {
    if (!standIn.startsWith(`[Stored as ${reference}:`)) continue;
    const text = (await content()).toWellFormed();
    const digest = await digestOfResult(text);
    if (referenceTo(row!, digest) !== reference) throw new Error('This result is damaged in the chat’s storage.');
    return { reference, digest, text };
  }
  throw new Error(
    `This chat has no stored result "${oneLine(reference, 80)}". A path or a URL is not a ref: context_list_results gives them.`,
  );
}

/** A subagent's results are its own, and are not in the chat's log. */
async function* storedIn(turn: Turn, fromRow: number): AsyncGenerator<Stored> {
  const { log } = turn;
  for (const { standIn, content } of heldResults(turn) ?? []) yield { standIn, content: async () => content };
  if (!(log instanceof ChatLog)) return;
  const replaced = replacedRows(log.state);
  for await (const events of log.readFrom(fromRow)) {
    turn.signal.throwIfAborted();
    for (const stored of events) {
      if (stored.type !== 'call-ended' || !stored.standIn || isWithin(replaced, stored.row)) continue;
      const restored = async () => (await log.restore(stored)) as typeof stored;
      const standIn = stored.blobs?.standIn ? (await restored()).standIn! : stored.standIn;
      yield { standIn, content: async () => (await restored()).content };
    }
  }
}

function headingOf(standIn: string): string {
  return standIn.slice('[Stored as '.length, standIn.indexOf(']\n'));
}
