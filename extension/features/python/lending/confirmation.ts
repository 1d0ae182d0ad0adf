import { fenceFor } from '../../../../shared/literal-text';
import { head } from '../../../core/text';
import type { Proposal } from './proposal';

/** VS Code cuts a longer confirmation without a word. */
const MOST_CODE_SHOWN = 20_000;
const FIGURE_SPACE = '\u2007';

export function asPlainText(proposal: Proposal): string {
  return [notesOf(proposal), proposal.code && shown(proposal.code)].filter(Boolean).join('\n\n');
}

/** All of it is in code blocks, since a file's name can hold Markdown as well as code can. */
export function asMarkdown(proposal: Proposal): string {
  const blocks = [
    // A dialog shows code blocks as plain text, with nothing between them.
    fenced(`${notesOf(proposal)}${proposal.code ? '\n\n' : ''}`, 'text'),
    proposal.code && fenced(shown(proposal.code), 'python'),
  ];
  return blocks.filter(Boolean).join('\n\n');
}

/** A dialog drops the plain spaces that start a line, and in Python they carry meaning. */
function shown(code: string): string {
  const widen = (indent: string) => FIGURE_SPACE.repeat(indent.replaceAll('\t', '    ').length);
  return head(code, MOST_CODE_SHOWN).replace(/^[ \t]+/gm, widen);
}

function notesOf({ title, cautions, details, code = '' }: Proposal): string {
  const cut = `Only the first ${MOST_CODE_SHOWN} of the code’s ${code.length} characters are shown. All of it will run.`;
  return [title, ...cautions, ...details, ...(code.length > MOST_CODE_SHOWN ? [cut] : [])].join('\n');
}

function fenced(text: string, language: string): string {
  const fence = fenceFor(text);
  return `${fence}${language}\n${text}\n${fence}`;
}
