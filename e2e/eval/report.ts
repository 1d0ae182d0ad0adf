import type { Profile } from '../../extension/features/models/profiles';
import { version } from '../../package.json';
import { exactCount } from '../../shared/amounts';
import { sumOf, type Counts } from './counts';
import type { Limits } from './options';
import { TASKS } from './tasks';

export interface TaskResult extends Counts {
  task: string;
  language: string;
  result: 'passed' | 'failed' | 'not run';
  seconds: number;
  /** Why it was not run, or why its turn ended early. */
  note?: string;
  /** Of the hidden test, if it failed. */
  testOutput?: string;
}

interface Total extends Counts {
  passed: number;
  failed: number;
  notRun: number;
  seconds: number;
}

interface Conditions extends Limits {
  profile: Profile;
  startedAt: Date;
  isSandboxed: boolean;
}

const COLUMNS = ['Steps', 'Calls', 'Malformed', 'Tokens in', 'Tokens out', 'Seconds'];
const NAME_WIDTH = Math.max(...TASKS.map(({ id }) => id.length));
const RESULT_WIDTH = '10 of 10'.length;

export const HEADING: string = line('Task', 'Result', COLUMNS);

/** It is meant to be shared, so it holds no address, header or key. */
export function reportOf(tasks: TaskResult[], conditions: Conditions): object {
  const { profile, startedAt, isSandboxed, maxSteps, maxSeconds } = conditions;
  return {
    version: 1,
    outrigger: version,
    startedAt,
    profile: { id: profile.id, provider: profile.server.provider, model: profile.settings.model },
    isSandboxed,
    maxSteps,
    maxSeconds,
    total: totalOf(tasks),
    tasks,
  };
}

export function rowOf(result: TaskResult): string {
  return line(result.task, result.result, figuresOf(result), result.note);
}

export function totalRowOf(results: TaskResult[]): string {
  const total = totalOf(results);
  const notRun = total.notRun > 0 ? `${total.notRun} not run.` : '';
  return line('Total', `${total.passed} of ${total.passed + total.failed}`, figuresOf(total), notRun);
}

function totalOf(results: TaskResult[]): Total {
  const count = (wanted: TaskResult['result']) => results.filter(({ result }) => result === wanted).length;
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
  return { passed: count('passed'), failed: count('failed'), notRun: count('not run'), ...sumOf(results), seconds };
}

function figuresOf(counts: Counts & { seconds: number }): string[] {
  const tokens = (count: number) => `${exactCount(count)}${counts.unreportedRequests > 0 ? '+' : ''}`;
  const { steps, calls, malformedCalls, inputTokens, outputTokens, seconds } = counts;
  return [steps, calls, malformedCalls, tokens(inputTokens), tokens(outputTokens), seconds].map(String);
}

function line(name: string, result: string, figures: string[], note = ''): string {
  const cells = figures.map((figure, column) => figure.padStart(COLUMNS[column]?.length ?? 0));
  return [name.padEnd(NAME_WIDTH), result.padEnd(RESULT_WIDTH), ...cells, note].join('  ').trimEnd();
}
