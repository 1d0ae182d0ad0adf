import { isWithin, type Anchor, type Side } from '../../../../../shared/github-review';
import { numberOn, signed, type Hunk } from '../reading/patch';
import { whyPatchless, type ChangedFile, type Snapshot } from '../reading/pull';

const LINES_AROUND = 3;
const LONGEST_RANGE = 200;
const RANGES_NAMED = 20;

export type Place = Pick<Anchor, 'path' | 'side' | 'startLine' | 'line'>;

export function placeLabel({ path, side, startLine, line }: Place): string {
  return `${path} ${side} ${startLine === line ? line : `${startLine}-${line}`}`;
}

/** Throws, with what would do instead, unless GitHub takes a comment there. */
export function anchorAt({ pull, files }: Snapshot, place: Place): Anchor {
  const { path, side, startLine, line } = place;
  const file = files.find(({ filename }) => filename === path);
  if (!file) {
    const renamed = files.find(({ previous_filename: from }) => from === path);
    if (renamed) throw new Error(`That file was renamed. Use its new path: ${JSON.stringify(renamed.filename)}.`);
    const which = pull.changed_files > files.length ? 'that GitHub lists' : 'that it changes';
    throw new Error(`That path is not among the files ${which}. Paths start at the repository’s root.`);
  }
  const patchless = whyPatchless(file);
  if (patchless) throw new Error(`${patchless}. So it takes no inline comment: put this in the summary.`);
  if (startLine > line) throw new Error('startLine is after line, which is the last line of the range.');
  if (line - startLine >= LONGEST_RANGE) throw new Error(`A comment can cover ${LONGEST_RANGE} lines at most.`);

  const has = ({ lines }: Hunk, number: number) => lines.some((one) => numberOn(side, one) === number);
  const hunk = file.hunks.find((one) => has(one, startLine) && has(one, line));
  if (hunk) return anchorIn(hunk, place);
  const ranges = `RIGHT (new) has ${rangesOn(file, 'RIGHT')}; LEFT (old) has ${rangesOn(file, 'LEFT')}`;
  throw new Error(`Its lines must lie within one hunk. ${ranges}.`);
}

function anchorIn({ digest, lines }: Hunk, { path, side, startLine, line }: Place): Anchor {
  const indexOf = (number: number) => lines.findIndex((one) => numberOn(side, one) === number);
  const excerpt = lines.slice(Math.max(0, indexOf(startLine) - LINES_AROUND), indexOf(line) + 1 + LINES_AROUND);
  return { path, side, startLine, line, hunkDigest: digest, excerpt };
}

function rangesOn({ hunks }: ChangedFile, side: Side): string {
  const ranges = hunks
    .map(({ lines }) => lines.flatMap((one) => numberOn(side, one) ?? []))
    .filter((numbers) => numbers.length > 0)
    .map((numbers) => `${numbers[0]}-${numbers.at(-1)}`);
  return ranges.slice(0, RANGES_NAMED).join(', ') + (ranges.length > RANGES_NAMED ? '…' : '') || 'no lines';
}

export function commentedText(anchor: Anchor): string {
  return anchor.excerpt.flatMap((one) => (isWithin(anchor, one) ? one.text : [])).join('\n');
}

export function hasHunk({ files }: Snapshot, { hunkDigest }: Anchor): boolean {
  return files.some(({ hunks }) => hunks.some(({ digest }) => digest === hunkDigest));
}

/** Its place in a later diff: where its lines and those around them stand unchanged, and only once. */
export function followed(snapshot: Snapshot, anchor: Anchor): Anchor | undefined {
  if (hasHunk(snapshot, anchor)) return anchor;
  const { path, side, startLine, line, excerpt } = anchor;
  const { files } = snapshot;
  const file = files.find(({ filename }) => filename === path) ?? files.find((one) => one.previous_filename === path);
  // A line that was cut short may have changed in the part that is not kept.
  if (!file || excerpt.some((one) => one.isCut && isWithin(anchor, one))) return undefined;
  const first = excerpt.findIndex((one) => isWithin(anchor, one));
  const wanted = excerpt.map(signed);
  const found = file.hunks.flatMap((hunk) => {
    const texts = hunk.lines.map(signed);
    return [...texts.keys()]
      .filter((at) => wanted.every((text, index) => texts[at + index] === text))
      .map((at) => numberOn(side, hunk.lines[at + first]!)!)
      .map((start) => anchorIn(hunk, { path: file.filename, side, startLine: start, line: start + line - startLine }));
  });
  return found.length === 1 ? found[0] : undefined;
}
