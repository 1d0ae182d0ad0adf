import type { DiffCardData } from '../../../shared/cards';
import type { Decision } from '../../../shared/permissions';
import type { Row } from '../../../shared/rows';
import type { Chat } from '../../core/chat/chat';
import { readRow } from '../../core/chat/read-rows';
import { normalizeLineEndings } from '../../core/workspace/lines';

export function proposalIn(row: Row): string | undefined {
  return row.kind === 'tool' && row.card?.kind === 'diff' ? (row.card.data as DiffCardData).proposal : undefined;
}

/** The row of the call that waits with this proposal, if one does. */
export async function findWaiting(chat: Chat, proposal: string): Promise<number | undefined> {
  if (chat.status.activity.kind !== 'approval') return undefined;
  for (const index of chat.log.state.openRows) {
    const row = await readRow(chat.log, index);
    if (row.kind === 'tool' && row.state === 'waiting' && proposalIn(row) === proposal) return index;
  }
  return undefined;
}

/** A proposal that the user is changing by hand. However it is answered, the call has their latest text first. */
export class WaitingProposal {
  /** By the file's position: the text in the editor, and the one that the call has. */
  private readonly texts = new Map<number, { typed: string; sent: string }>();

  constructor(
    readonly chat: Chat,
    readonly row: number,
    onEnded: () => void,
  ) {
    chat.approvals.attend(row, { beforeDecision: (decision, amend) => this.settle(decision, amend), onEnded });
  }

  /** `text` is what the editor starts with. */
  open(file: number, text: string): void {
    const sent = normalizeLineEndings(text);
    if (!this.texts.has(file)) this.texts.set(file, { typed: sent, sent });
  }

  type(file: number, text: string): void {
    const texts = this.texts.get(file);
    if (texts) texts.typed = normalizeLineEndings(text);
  }

  /** Brings the card up to date. */
  send(): Promise<void> {
    return this.sendThrough((file, text) => this.chat.approvals.amend(this.row, file, text));
  }

  private async settle({ allowed, review }: Decision, amend: Amend): Promise<void> {
    // A text that cannot be written must not stand in the way of a refusal.
    if (!allowed) return this.sendThrough(amend).catch(() => {});
    await this.sendThrough(amend);
    if (review && review.proposal !== proposalIn(await readRow(this.chat.log, this.row))) {
      throw new Error(
        'The proposal was changed in the editor since you reviewed it. Check it in Review, and apply it there.',
      );
    }
  }

  private async sendThrough(amend: Amend): Promise<void> {
    for (const [file, texts] of this.texts) {
      // Typing may go on while an amendment is made.
      while (texts.typed !== texts.sent) {
        const { typed } = texts;
        await amend(file, typed);
        texts.sent = typed;
      }
    }
  }
}

type Amend = (file: number, text: string) => Promise<void>;
