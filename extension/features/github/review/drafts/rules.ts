import { exactCount } from '../../../../../shared/amounts';
import { renderedBody, type Change, type DraftComment, type ReviewDraft } from '../../../../../shared/github-review';

/** GitHub's limit. */
const LONGEST_BODY = 65_536;
const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)$/s;
/** The starts and ends of those blocks of HTML that a blank line does not end. */
const HTML_BLOCKS: [RegExp, RegExp][] = [
  [/^ {0,3}<(pre|script|style|textarea)([ \t>]|$)/i, /<\/(pre|script|style|textarea)>/i],
  [/^ {0,3}<!--/, /-->/],
  [/^ {0,3}<\?/, /\?>/],
  [/^ {0,3}<!\[CDATA\[/, /]]>/],
  [/^ {0,3}<![a-z]/i, />/],
];

export function assertEditable({ delivery }: ReviewDraft): void {
  if (delivery?.state === 'submitted') throw new Error(`This review has been submitted: ${delivery.url}`);
  if (delivery) {
    throw new Error(
      'This review may have reached GitHub, so it takes no edits until the agent has looked for it there.',
    );
  }
}

/** Whether the other party has changed a part since the revision that `editor` saw. */
export function isUnseen({ revision, by }: Change, seen: number, editor: Change['by']): boolean {
  return by !== editor && revision > seen;
}

export function commentOf({ comments }: ReviewDraft, id: string): DraftComment {
  const comment = comments.find((one) => one.id === id);
  if (comment) return comment;
  throw new Error(`The draft has no such comment. It has ${comments.map((one) => one.id).join(', ') || 'none'}.`);
}

/** A `suggestion` of null removes it. */
export function reword(comment: DraftComment, text: { body?: string; suggestion?: string | null }): void {
  comment.body = text.body ?? comment.body;
  if (text.suggestion !== undefined) comment.suggestion = text.suggestion ?? undefined;
}

export function assertSound(comment: DraftComment): void {
  const { body, suggestion, side, isOutdated, isOmitted } = comment;
  if (isOutdated && !isOmitted) {
    throw new Error('Its lines have changed, so it can be restored only once the agent has given it a new line.');
  }
  if (!body.trim() && suggestion === undefined) throw new Error('A comment needs a text. To leave it out, omit it.');
  if (renderedBody(comment).length > LONGEST_BODY) {
    throw new Error(`GitHub takes ${exactCount(LONGEST_BODY)} characters in a comment, with its suggestion.`);
  }
  const { languages, isOpen } = blocksIn(body);
  if (side === 'LEFT' && (suggestion !== undefined || languages.includes('suggestion'))) {
    throw new Error('A suggestion replaces new lines, so it needs the side RIGHT.');
  }
  if (isOpen && suggestion !== undefined) {
    throw new Error(
      'The text leaves a code block open, or a block of HTML, which would swallow the suggestion. Close it.',
    );
  }
}

function blocksIn(markdown: string): { languages: string[]; isOpen: boolean } {
  const languages: string[] = [];
  let end: RegExp | undefined;
  for (const line of markdown.split(/\r\n?|\n/)) {
    const [, fence, info = ''] = (!end && FENCE.exec(line)) || [];
    if (fence) {
      languages.push(info.trim());
      end = RegExp(`^ {0,3}${fence}+[ \\t]*$`);
      continue;
    }
    end ??= HTML_BLOCKS.find(([start]) => start.test(line))?.[1];
    if (end?.test(line)) end = undefined;
  }
  return { languages, isOpen: end !== undefined };
}
