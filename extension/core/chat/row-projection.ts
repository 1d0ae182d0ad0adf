import type { ChatEvent } from '../../../shared/events';
import type { Row, RowChange, ToolRow } from '../../../shared/rows';

/** What an event does to the transcript, given the row that it names as that row stood before. */
export function changeFor(event: ChatEvent, before: Row | undefined): RowChange | undefined {
  if (!('row' in event) || event.row === undefined) return undefined;
  const index = event.row;
  if (event.type === 'reply-ended') return { op: 'end-reply', index, state: event.outcome };
  if (event.type === 'result-withheld') {
    return event.tokens === undefined ? undefined : { op: 'resize-result', index, tokens: event.tokens };
  }
  if (event.type === 'reply-text' && before) return { op: 'append', index, channel: event.channel, text: event.text };
  const row = before?.kind === 'tool' ? amendCall(before, event) : rowFor(event, before);
  return row && { op: 'set', index, row };
}

/** Whether later events of its turn will still change a row. */
export function isOpen(row: Row): boolean {
  if (row.kind === 'reply') return row.state === 'streaming';
  return row.kind === 'tool' && ['queued', 'waiting', 'running'].includes(row.state);
}

function rowFor(event: ChatEvent, before: Row | undefined): Row | undefined {
  switch (event.type) {
    case 'user':
      return { kind: 'user', text: event.text, attachments: event.attachments, proceeds: event.proceeds };
    case 'reply-text':
      return { kind: 'reply', state: 'streaming', answer: '', reasoning: '', [event.channel]: event.text };
    case 'reply-reclassified':
      return before?.kind === 'reply' ? { ...before, reasoning: before.reasoning + before.answer, answer: '' } : before;
    case 'call': {
      const { tool, byUser, automatic } = event;
      const argumentTokens = byUser || automatic ? undefined : event.tokens;
      return { kind: 'tool', tool, title: tool, state: 'queued', byUser, automatic, argumentTokens };
    }
    case 'notice':
      return { kind: 'notice', notice: event.notice };
    case 'checkpoint':
      return { kind: 'checkpoint' };
    case 'branched':
      return { kind: 'branch', reason: event.reason, changeId: event.changeId };
    default:
      return undefined;
  }
}

function amendCall(row: ToolRow, event: ChatEvent): ToolRow | undefined {
  switch (event.type) {
    case 'call-prepared': {
      const { title, card, asks, caution, allowedBy, midway } = event;
      const timesAsked = midway ? (row.timesAsked ?? 0) + 1 : row.timesAsked;
      return { ...row, title, card, caution, allowedBy, midway, timesAsked, state: asks ? 'waiting' : 'running' };
    }
    case 'call-decided':
      return event.allowed ? { ...row, state: 'running' } : undefined;
    case 'call-ended': {
      const { outcome, summary, card = row.card, milliseconds, changeId, images, showsResult } = event;
      const resultTokens = row.automatic ? undefined : event.tokens;
      return { ...row, state: outcome, summary, card, milliseconds, changeId, resultTokens, images, showsResult };
    }
    default:
      return undefined;
  }
}
