import { storeArtifact } from '../../core/artifact';
import type { Turn } from '../../core/agent/turn';
import type { EventOf } from '../../../shared/events';
import type { ReportCardData } from '../../../shared/verification';
import { findCause } from './baseline';
import type { CheckRuns, Evidence } from './evidence';
import { COMMAND_TOOL, REPAIR_ROW, REPORT_ROW } from './history';
import { closingNote, repairRequest } from './prompts';
import { MOST_REPAIRS, nameOf, writeReport, type Standing } from './report';
import { resultOf } from './result';
import { Verifier, type Parts } from './verifier';

/** Runs what a turn's edits left unchecked. Then it sends the model back, and returns true, or else reports. */
export async function verify(parts: Parts): Promise<boolean> {
  const { turn } = parts;
  const { tools } = await turn.capabilities();
  const verifier = new Verifier(
    parts,
    tools.find(({ name }) => name === COMMAND_TOOL),
  );
  const found = await verifier.evidence();
  const { repairs, reports } = found.history;
  const latest = Math.max(found.lastEdit, ...found.checks.map(({ runs }) => runs.at(-1)?.row ?? 0));
  if (found.checks.length === 0 || reports.some((row) => row > latest)) return false;

  for (const each of found.checks) {
    const isDue = !each.check.isMissing && !each.check.obstacle && !currentRun(found, each);
    if (isDue && !verifier.hindrance(found.history)) await verifier.run(each.check);
  }

  const evidence = await verifier.evidence();
  const standings: Standing[] = [];
  for (const each of evidence.checks) standings.push(await standingOf(verifier, evidence, each));

  const toRepair = standings.filter(({ blame }) => blame && blame.cause !== 'earlier');
  // A model that was sent back and changed nothing would only be told the same again.
  const hasGivenUp = repairs.some((row) => row > evidence.lastEdit);
  if (toRepair.length > 0 && repairs.length < MOST_REPAIRS && !hasGivenUp && !verifier.hindrance(evidence.history)) {
    const title = `Repair ${repairs.length + 1} of ${MOST_REPAIRS}`;
    addRow(turn, REPAIR_ROW, title, {
      outcome: 'completed',
      content: repairRequest(toRepair, repairs.length + 1),
      summary: `asked for ${toRepair.map(nameOf).join(', ')}`,
      card: { kind: 'repair', data: {} },
    });
    return true;
  }

  const { verdict, title, summary, markdown } = writeReport(standings, repairs.length);
  const data: ReportCardData = { ...(await storeArtifact(turn.log.blobs, markdown)), verdict };
  const outcome = verdict === 'failed' ? 'failed' : 'completed';
  addRow(turn, REPORT_ROW, title, {
    outcome,
    summary,
    content: closingNote(standings),
    card: { kind: 'report', data },
  });
  if (verdict !== 'passed') turn.caveat = `${title}.`;
  return false;
}

/** The run that still speaks for a check. */
function currentRun({ lastEdit }: Evidence, { runs }: CheckRuns): Standing['run'] {
  return runs.findLast(({ row }) => row > lastEdit);
}

async function standingOf(verifier: Verifier, evidence: Evidence, each: CheckRuns): Promise<Standing> {
  const { check, runs } = each;
  const run = currentRun(evidence, each);
  const voided = runs.filter((other) => other.row < evidence.lastEdit).map(resultOf);
  if (check.isMissing) return { check, voided, result: { status: 'no-tests', failures: [], ranNoTests: true } };
  if (!run) {
    const reason = check.obstacle ?? verifier.hindrance(evidence.history) ?? 'a check changed the project';
    return { check, voided, result: { status: 'not-run', reason, failures: [], ranNoTests: false } };
  }
  const result = resultOf(run);
  const blame = result.status === 'failed' ? await findCause(verifier, evidence, each, run) : undefined;
  return { check, run, voided, result, blame };
}

/** A row that only tells of what happened. It passes no gate, so Stop cannot keep it back. The model gets its content. */
function addRow(
  turn: Turn,
  tool: string,
  title: string,
  ending: Pick<EventOf<'call-ended'>, 'outcome' | 'content' | 'summary' | 'card'>,
): void {
  const row = turn.log.state.rowCount;
  turn.record({ type: 'call', row, id: '', tool, arguments: '{}', automatic: true });
  turn.record({ type: 'call-prepared', row, title, asks: false });
  turn.record({ type: 'call-ended', row, ...ending });
  turn.record({ type: 'context', text: ending.content });
}
