import type { ReceivedRequest, Reply } from './script';

/** Whether a request, in any protocol, asks for a compaction's summary. */
export function asksForSummary({ body }: Pick<ReceivedRequest, 'body'>): boolean {
  return JSON.stringify(body).includes('You write the notes from which');
}

/** It says nothing of the task, so whatever of that reaches a later request was kept by the host. */
export function summaryReply(parts: object = {}): Reply {
  const summary = { objective: 'The gist.', constraints: [], progress: [], nextSteps: [], questions: [], ...parts };
  return { text: JSON.stringify(summary), pieceLength: 4000 };
}
