import { counted, exactCount } from '../../../../shared/amounts';
import { estimateTokens } from '../../../../shared/tokens';
import { startWithin } from '../../../core/token-slices';
import type { ToolOutput } from '../../../core/tool';
import type { Baseline } from '../../../core/workspace/baseline';
import type { WorkspacePath } from '../../../core/workspace/paths';
import { MAX_DIFF_CHARACTERS, unifiedDiffs } from '../unified-diffs';
import type { Comparison } from './compare';

const MOST_CHANGES = 200;
const MOST_UNCERTAIN = 30;
/** For the lines that say where a diff was cut. */
const SPARE_TOKENS = 150;

const VERBS = { create: 'added', edit: 'modified', delete: 'deleted' };
const COVERAGE =
  'This is not Git status: the last review belongs in Source Control. It includes changes from before this chat. ' +
  'Files that the user has hidden or put out of scope are left out.';

type Found = Comparison['findings'][number];

export function reportComparison(
  { name, warning }: Pick<Baseline, 'name' | 'warning'>,
  start: WorkspacePath,
  { baseline, current, findings }: Comparison,
  maxTokens: number = Infinity,
): ToolOutput {
  const changes = findings.flatMap(({ state, ...found }) =>
    state === 'same' || state === 'uncertain' ? [] : [{ ...found, state }],
  );
  const uncertain = [
    ...[...current.unlisted].map(([path, reason]) => `${inOneLine(path || '.')}/ (${reason})`),
    ...findings.filter(({ state }) => state === 'uncertain').map(describe),
  ];
  const uninspected = findings.filter(({ obstacle }) => obstacle).length;
  const isListed = current.unlisted.size === 0;
  const warnings = [
    !baseline.isComplete &&
      'The baseline inventory is INCOMPLETE, so additions and deletions may be missing. Pass a folder as the path.',
    !isListed && 'The current inventory is INCOMPLETE. Nothing is known of the folders among the uncertain paths.',
    warning,
  ].filter(Boolean);
  const completeness = (isComplete: boolean, count: number) =>
    `${isComplete ? 'complete' : 'INCOMPLETE'}, ${files(count)}`;
  const status = [
    `Baseline inventory: ${completeness(baseline.isComplete, baseline.count)}`,
    `Current inventory: ${completeness(isListed, current.count)}`,
    `Content inspection: ${uninspected === 0 ? 'complete' : `INCOMPLETE, ${files(uninspected)} not inspected. Pass a path`}`,
    `Uncertain paths: ${uncertain.length === 0 ? 'none' : exactCount(uncertain.length)}`,
  ];
  const changeLines = changes.map((change) => `${VERBS[change.state]} ${describe(change)}`);
  const nothing = uncertain.length > 0 || !baseline.isComplete ? 'No change is confirmed.' : 'Nothing differs.';
  const lists = [
    listOf('Changes', changeLines, MOST_CHANGES, maxTokens / 3) ?? nothing,
    listOf('Uncertain, which may or may not have changed', uncertain, MOST_UNCERTAIN, maxTokens / 8),
  ];
  const opening = [
    ...warnings.map((text) => `WARNING: ${text}`),
    `Compares ${start.segments.length > 0 ? start.path : 'the workspace'} with ${name}. ${COVERAGE}`,
  ];

  const room = maxTokens - estimateTokens([...opening, ...status, ...lists].join('\n\n')) - SPARE_TOKENS;
  const diffed = changes.flatMap(({ path, state, diff }) =>
    diff?.hunks.length ? [{ path, action: state, hunks: diff.hunks }] : [],
  );
  const most = unifiedDiffs(diffed);
  const fitting = startWithin(most.text, Math.max(0, Math.min(room, MAX_DIFF_CHARACTERS)));
  const diff = fitting === most.text ? most : unifiedDiffs(diffed, fitting.length);
  status.push(`Diff: ${diff.isTruncated ? 'TRUNCATED' : 'not truncated'}`);

  const isWhole = baseline.isComplete && isListed && uninspected === 0;
  return {
    content: [...opening, status.join('\n'), ...lists, diff.text].filter(Boolean).join('\n\n'),
    summary: `${files(changes.length)}${isWhole ? '' : ', incomplete'}`,
  };
}

function describe({ path, diff, remark, obstacle, isUnsaved }: Found): string {
  const counts = diff && `+${diff.added} -${diff.removed}`;
  const remarks = [counts, remark, obstacle && `not inspected: ${obstacle}`, isUnsaved && 'unsaved'];
  return `${inOneLine(path)} (${remarks.filter(Boolean).join(', ')})`;
}

/** Git allows a line break in a name, and anyone's repository can be opened. */
function inOneLine(path: string): string {
  return /\p{Cc}/u.test(path) ? JSON.stringify(path) : path;
}

function listOf(title: string, lines: string[], most: number, tokens: number): string | undefined {
  if (lines.length === 0) return undefined;
  let room = tokens;
  const shown = lines.slice(0, most).filter((line) => (room -= estimateTokens(`${line}\n`)) >= 0);
  const rest = lines.length - shown.length;
  if (rest > 0) shown.push(`[Truncated: ${exactCount(rest)} more. Pass a path to see them.]`);
  return `${title}:\n${shown.join('\n')}`;
}

function files(count: number): string {
  return counted(count, 'file');
}
