import { create } from 'zustand';
import type { DiffHunk, FileDiff } from '../../../shared/cards';
import type { Review } from '../../../shared/permissions';

/** By the file's position. A hunk goes by its old lines, so it stays rejected when an edit by hand makes it grow. */
export type Rejected = Record<number, 'all' | Span[]>;
type Span = [start: number, end: number];

export interface Choices {
  rejected: Rejected;
  comment: string;
  /** The one that was shown when a part was last accepted or rejected. */
  proposal?: string;
}

const NONE: Choices = { rejected: {}, comment: '' };
const useAll = create<Record<string, Choices>>(() => ({}));

/** What the user has chosen about one call. It outlives the dialog. */
export function useChoices(chatId: string, row: number): [Choices, (change: Partial<Choices>) => void] {
  const key = `${chatId}/${row}`;
  const choices = useAll((all) => all[key] ?? NONE);
  return [choices, (change) => useAll.setState({ [key]: { ...choices, ...change } })];
}

/** Of a file, or of one of its hunks. */
export function acceptanceOf(rejected: Rejected, files: FileDiff[], file: number, hunk?: number): boolean | 'mixed' {
  const spans = rejected[file];
  if (spans === undefined || spans === 'all') return spans === undefined;
  const { hunks } = files[file]!;
  const isAccepted = ([start, end]: Span) => !spans.some(([from, to]) => from <= end && start <= to);
  if (hunk !== undefined) return isAccepted(spanOf(hunks[hunk]!));
  const left = hunks.map(spanOf).filter(isAccepted).length;
  return left === hunks.length || (left > 0 && 'mixed');
}

export function toggle(rejected: Rejected, files: FileDiff[], file: number, hunk?: number): Rejected {
  const { [file]: _before, ...others } = rejected;
  if (hunk === undefined) return acceptanceOf(rejected, files, file) === true ? { ...others, [file]: 'all' } : others;
  const { hunks } = files[file]!;
  const spans = hunks.filter((_, each) => acceptanceOf(rejected, files, file, each) === (each === hunk)).map(spanOf);
  return spans.length === 0 ? others : { ...others, [file]: spans.length === hunks.length ? 'all' : spans };
}

function spanOf({ oldStart, lines }: DiffHunk): Span {
  return [oldStart, lines.reduce((end, line) => end + Number(!line.startsWith('+')), oldStart)];
}

export function reviewOf(proposal: string, files: FileDiff[], rejected: Rejected): Review {
  const review: Review = { proposal, rejectedFiles: [], rejectedHunks: [] };
  for (const [file, { hunks }] of files.entries()) {
    const acceptance = acceptanceOf(rejected, files, file);
    if (acceptance === false) review.rejectedFiles.push(file);
    for (const hunk of acceptance === 'mixed' ? hunks.keys() : []) {
      if (!acceptanceOf(rejected, files, file, hunk)) review.rejectedHunks.push({ file, hunk });
    }
  }
  return review;
}
