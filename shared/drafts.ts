import type { Attachment, Draft } from './attachments';

export function keyOf({ uri, lines }: Attachment): string {
  return `${uri} ${lines?.start}-${lines?.end}`;
}

/** Each once. A later one takes the place of an earlier one like it. */
export function joinAttachments(...lists: (Attachment[] | undefined)[]): Attachment[] {
  return [...new Map(lists.flatMap((list) => list ?? []).map((each) => [keyOf(each), each])).values()];
}

export function joinTexts(...texts: (string | undefined)[]): string {
  return texts.filter(Boolean).join('\n');
}

/** The draft with a message put back into it, ahead of anything written since. */
export function withMessage(draft: Draft, { text, attachments = [] }: Draft): Draft {
  // The editor may have moved on from a file that went along as the active one.
  const chosen = attachments.map((each) => (each.kind === 'file' ? { ...each, isChosen: true } : each));
  const all = joinAttachments(chosen, draft.attachments);
  return { ...draft, text: joinTexts(text, draft.text), ...(all.length > 0 && { attachments: all }) };
}
