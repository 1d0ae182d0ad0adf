import { useEffect, useMemo, useReducer, useState } from 'react';
import { createDocumentReader, type MarkdownDocument } from './document-reader';

/** The texts that are being read take turns, so that no task holds the steps of several. */
let turns = Promise.resolve();

/** The parsed text. A long one comes over several tasks, between which the page answers the user. */
export function useDocument(text: string, isStreaming: boolean): MarkdownDocument {
  const [read] = useState(() => createDocumentReader());
  const [step, readOn] = useReducer((count: number) => count + 1, 0);
  const { document } = useMemo(() => ({ step, document: read(text, isStreaming) }), [read, text, isStreaming, step]);
  const isBehind = document.unread !== undefined;

  useEffect(() => {
    if (isBehind) turns = turns.then(nextTask).then(readOn);
  }, [isBehind, step]);
  return document;
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
