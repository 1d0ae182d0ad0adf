import { counted } from '../../../shared/amounts';
import { messageOf } from '../../../shared/errors';
import type { ToolUsageReport } from '../../../shared/tool-usage';
import { hasFailed, settledTurns, type Attempt } from './attempts';
import { Excerpts } from './excerpts';
import type { ToolUsageParts } from './parts';
import { Patterns } from './patterns';
import { writeReport } from './report';

/** Reads one chat at a time, and holds one turn of it. A chat that cannot be read is named, and the rest go on. */
export async function analyze({ chats, secrets }: ToolUsageParts, chatIds: string[]): Promise<ToolUsageReport> {
  const excerpts = new Excerpts(await secrets());
  const patterns = new Patterns();
  const seenTurns = new Set<string>();
  const gaps: string[] = [];
  const read = { chats: 0, calls: 0, failures: 0 };

  for (const id of new Set(chatIds)) {
    try {
      const log = await chats.logOf(id);
      const { title, turnOpen } = log.state;
      for await (const turn of settledTurns({ title, log })) {
        if (seenTurns.has(identityOf(turn))) continue;
        seenTurns.add(identityOf(turn));
        patterns.addTurn(turn);
        read.calls += turn.length;
        read.failures += turn.filter(hasFailed).length;
      }
      read.chats++;
      if (turnOpen) gaps.push(`The last turn of “${excerpts.label(title)}” has not ended, and is left out.`);
    } catch (error) {
      gaps.push(`A chat could not be read to its end: ${excerpts.label(messageOf(error), 200)}`);
    }
  }

  const { patterns: strongest, leftOut } = patterns.strongest();
  if (leftOut > 0) gaps.push(`Left out: ${counted(leftOut, 'less frequent observation')}.`);
  const scope = `${counted(read.calls, 'call')} in ${counted(read.chats, 'chat')}, of which ${read.failures} failed.`;
  return writeReport(strongest, { scope, gaps }, excerpts);
}

/** A fork holds copies of its original's turns, which must not count twice. */
function identityOf(turn: Attempt[]): string {
  const { at, row, id } = turn[0]!.call;
  return `${at} ${row} ${id}`;
}
