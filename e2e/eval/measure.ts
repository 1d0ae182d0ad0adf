import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { SetupError } from '../../scripts/lib/errors.mjs';
import type { ChatEvent } from '../../shared/events';
import type { Notice } from '../../shared/notices';
import { runAgent, type AgentSetup } from './agent';
import { NO_COUNTS } from './counts';
import { judge, missingToolchain } from './judge';
import { inNewFolder, type Place, type Surroundings } from './place';
import { HEADING, reportOf, rowOf, totalRowOf, type TaskResult } from './report';
import type { Task } from './tasks/task';

type Outcome = Omit<TaskResult, 'task' | 'language' | 'seconds'> & { events?: ChatEvent[] };

const STOPPED: Outcome = { ...NO_COUNTS, result: 'not run', note: 'The run was stopped.' };

/** Gives the model each task in turn. The report in `out` is rewritten after each, so a crash loses only one. */
export async function measure(tasks: Task[], setup: AgentSetup, around: Surroundings, out: string): Promise<void> {
  const startedAt = new Date();
  const results: TaskResult[] = [];
  console.log(HEADING);
  for (const task of tasks) {
    const began = performance.now();
    const hasAnswered = results.some(({ steps }) => steps > 0);
    const { events, ...outcome } = around.signal.aborted
      ? STOPPED
      : await inNewFolder(task.files, around, (place) => attempt(task, place, setup, hasAnswered)).catch(
          (error: unknown) => (around.signal.aborted ? STOPPED : Promise.reject(error)),
        );
    const seconds = Math.round((performance.now() - began) / 1000);
    const result = { task: task.id, language: task.language.name, ...outcome, seconds };
    results.push(result);
    console.log(rowOf(result));

    const report = reportOf(results, { ...setup, startedAt, isSandboxed: Boolean(around.sandbox) });
    await writeFile(join(out, 'report.json'), `${JSON.stringify(report, undefined, 2)}\n`);
    if (events)
      await writeFile(
        join(out, `${task.id}.jsonl`),
        events.map((event) => `${JSON.stringify(event)}\n`),
      );
  }
  console.log(`${totalRowOf(results)}\n\nThe report, and each task's log: ${out}`);
}

async function attempt(task: Task, place: Place, setup: AgentSetup, hasAnswered: boolean): Promise<Outcome> {
  const missing = await missingToolchain(task.language, place);
  place.signal.throwIfAborted();
  if (missing) return { ...NO_COUNTS, result: 'not run', note: missing };

  const { counts, events, isOverTime } = await runAgent(task.prompt, place, setup);
  if (place.signal.aborted) return { ...STOPPED, ...counts, events };
  const ending = endingOf(events);
  if (ending?.level === 'error' && counts.steps === 0 && !isOverTime) {
    // That says nothing about the model. Before any answer it is the set-up, and every task would end alike.
    if (hasAnswered) return { ...counts, result: 'not run', note: ending.title, events };
    throw new SetupError(
      ['The model did not answer, so nothing was measured.', ending.title, ending.detail].join('\n').trim(),
    );
  }

  const { passed, output } = await judge(task, place);
  if (place.signal.aborted) return { ...STOPPED, ...counts, events };
  const note = isOverTime ? `Stopped after ${setup.maxSeconds} s.` : ending?.title;
  return { ...counts, result: passed ? 'passed' : 'failed', note, testOutput: passed ? undefined : output, events };
}

/** What ended the turn, unless that was the model's answer. */
function endingOf(events: ChatEvent[]): Notice | undefined {
  const last = events.findLast(({ type }) => type === 'notice' || type === 'reply-ended' || type === 'call-ended');
  return last?.type === 'notice' && last.notice.level !== 'warning' ? last.notice : undefined;
}
