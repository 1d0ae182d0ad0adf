import { counted } from '../../../shared/amounts';
import type { Verdict } from '../../../shared/verification';
import { oneLine } from '../../core/text';
import type { Blame } from './blame';
import type { Check } from './check';
import type { CommandRun } from './history';
import type { Result } from './result';

export const MOST_REPAIRS: number = 3;
const MOST_NAMED = 10;
const LONGEST_NAME = 160;

/** Where one check stands as the turn ends. */
export interface Standing {
  check: Check;
  /** Absent when nothing ran after the last edit. */
  run?: CommandRun;
  result: Result;
  /** Present when it failed. */
  blame?: Blame;
  /** The runs before the last edit. */
  voided: Result[];
}

const TITLES = { passed: 'Checks passed', failed: 'Checks failed', unverified: 'Not verified' };

export function writeReport(
  standings: Standing[],
  repairs: number,
): { verdict: Verdict; title: string; summary: string; markdown: string } {
  const statuses = standings.map(({ result }) => result.status);
  const verdict = statuses.includes('failed')
    ? 'failed'
    : statuses.every((status) => status === 'passed')
      ? 'passed'
      : 'unverified';
  const isPartly = verdict === 'unverified' && statuses.includes('passed');
  const worstFirst = standings.toSorted((a, b) => rankOf(a) - rankOf(b));
  const used = repairs > 0 ? [`Repairs used: ${repairs} of ${MOST_REPAIRS}.`] : [];
  const after = repairs > 0 ? `, after ${counted(repairs, 'repair')}` : '';
  return {
    verdict,
    title: isPartly ? 'Partly verified' : TITLES[verdict],
    summary: oneLine(worstFirst.map((each) => briefly(each, verdict)).join(', ') + after, 300),
    markdown: [standings.flatMap(itemFor).join('\n'), ...used].join('\n\n'),
  };
}

function rankOf({ result: { status } }: Standing): number {
  return status === 'failed' ? 0 : status === 'passed' ? 2 : 1;
}

/** The command that really ran, or else the one that was due. */
export function commandOf({ check, run }: Standing): string {
  return run?.card?.command ?? check.command;
}

/** A check in a few words, such as `cargo test`. */
export function nameOf(standing: Standing): string {
  const last = commandOf(standing).split('&&').at(-1)!.split(' ');
  const words = last.filter(
    (word, index) => /^([\w.][^=]*|--test)$/.test(word) && !/^(-[ps]|--\w+-dir|-C)$/.test(last[index - 1] ?? ''),
  );
  const name = standing.run?.card?.isEdited ? commandOf(standing) : words.join(' ');
  return name + placeOf(standing.check);
}

function placeOf({ folder: { path } }: Check, spell = (text: string) => text): string {
  return path === '.' ? '' : ` in ${spell(path)}`;
}

export function sentenceFor({ run, result, blame }: Standing): string {
  const { status, reason, counts } = result;
  const failed = counts?.failed ? `${counts.failed} of ${counted(counts.passed + counts.failed, 'test')}` : undefined;
  switch (status) {
    case 'passed':
      return counts ? `Passed: ${counted(counts.passed, 'test')}.` : 'Passed.';
    case 'failed':
      return [
        failed ? `Failed: ${failed}.` : 'Failed.',
        causeOf(blame),
        run?.card?.blocked && 'The sandbox may have blocked it.',
      ]
        .filter(Boolean)
        .join(' ');
    case 'no-tests':
      return 'No tests ran, so this shows nothing.';
    case 'unfinished':
      return `No result: ${reason}.`;
    case 'not-run':
      return `Not run: ${reason}.`;
  }
}

function briefly(standing: Standing, verdict: Verdict): string {
  if (standing.check.isMissing) return `no tests found${placeOf(standing.check)}`;
  const { status, counts } = standing.result;
  const notes = {
    passed: verdict === 'passed' ? counts && counted(counts.passed, 'test') : 'passed',
    failed:
      standing.blame?.cause === 'earlier'
        ? 'failed before too'
        : counts?.failed
          ? `${counts.failed} failing`
          : 'failed',
    'no-tests': 'no tests',
    unfinished: 'no result',
    'not-run': 'not run',
  };
  return notes[status] ? `${nameOf(standing)} (${notes[status]})` : nameOf(standing);
}

function causeOf(blame: Blame | undefined): string {
  if (blame?.cause === 'earlier') return 'It failed before this turn too, so it was not repaired.';
  if (blame?.cause === 'unknown') return `Whether this turn caused it is not known: ${blame.doubt}.`;
  return blame?.cause === 'edits' ? 'This turn’s edits caused it.' : '';
}

function itemFor(standing: Standing): string[] {
  const { check, run, result, blame, voided } = standing;
  const place = placeOf(check, code);
  if (check.isMissing) return [`- No tests were found${place}.`];
  const source = run?.card?.isEdited ? ', as you changed it' : '';
  const names = result.status === 'failed' ? [...new Set(result.failures)] : [];
  const isOld = (name: string) => blame?.cause !== 'earlier' && blame?.earlier.includes(name);
  const earlier = voided
    .map(({ status }) => ({ passed: 'passed', failed: 'failed' })[status as string])
    .filter(Boolean);
  const details = [
    ...names
      .slice(0, MOST_NAMED)
      .map((name) => `${code(oneLine(name, LONGEST_NAME))}${isOld(name) ? ' failed before too' : ''}`),
    ...(names.length > MOST_NAMED ? [`and ${names.length - MOST_NAMED} more`] : []),
    ...(earlier.length > 0
      ? [`Voided by a later edit: ${counted(earlier.length, 'run')} (${earlier.join(', ')}).`]
      : []),
  ];
  return [
    `- ${code(commandOf(standing))}${place}${source}. ${plain(sentenceFor(standing))}`,
    ...details.map((line) => `  - ${line}`),
  ];
}

/** Names come from the repository, and must not turn into links or images. */
function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return `${fence}${longest ? ' ' : ''}${text.replace(/[\r\n]+/g, ' ')}${longest ? ' ' : ''}${fence}`;
}

function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>~&]/g, '\\$&');
}
