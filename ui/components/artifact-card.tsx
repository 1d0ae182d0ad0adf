import { useEffect, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { ArtifactCardData } from '../../shared/artifacts';
import { messageOf } from '../../shared/errors';
import { useChat } from '../shell/chat-store';
import { rpc } from '../shell/rpc';
import type { ToolCardProps } from '../shell/slots';
import { NestedMarkdown } from '../transcript/rows/nested-markdown';
import { useIsIdle, useView } from '../transcript/view';
import './artifact-card.css';
import { CommentForm } from './artifact-comment-form';
import { useArtifactNotes, wordComments } from './artifact-notes';
import { Button } from './button';
import './fields.css';
import { LinkButton } from './link-button';
import { Note } from './note';
import { useWork } from './use-work';

interface ArtifactCardProps extends ToolCardProps {
  /** They go between the document and its buttons. */
  children?: ReactNode;
  /** A main button, which sends this message with any comments. */
  action?: { label: string; message: string };
}

/** The body of a card whose data is `ArtifactCardData`. */
export function ArtifactCard({ chatId, index, row, card, children, action }: ArtifactCardProps): ReactNode {
  const { viewport } = useView();
  const element = useRef<HTMLDivElement>(null);
  const [notes, changeNotes] = useArtifactNotes(chatId, index);
  const awaitsApproval = useChat(({ chat }) => chat?.plan?.row === index && !chat.plan.isApproved);
  const isIdle = useIsIdle();
  const work = useWork();
  const data = card.data as ArtifactCardData;
  const isCommenting = notes.place !== undefined;
  const showsWhole = awaitsApproval || notes.isWhole === true;
  const { text, isWhole, problem } = useMarkdown(chatId, data, showsWhole || isCommenting);
  const comments = wordComments(row.title, notes.comments);

  function handOver(request: () => Promise<void>, news: string): void {
    work.start(async () => {
      // The control is about to go, and would take the focus with it.
      element.current?.closest('article')?.focus({ preventScroll: true });
      await request();
      changeNotes({ comments: {}, place: undefined });
      viewport.resume();
    }, news);
  }

  const proceed = () => handOver(() => rpc.request('modes/proceed', { chatId, row: index, comments }), 'Proceeding.');

  function send(opening?: string): void {
    const message = [opening, comments].filter(Boolean).join('\n\n');
    if (!message) return;
    handOver(() => rpc.request('chat/queue', { chatId, text: message, attachments: [], steers: true }), 'Sent.');
  }

  function toggleForm(): void {
    flushSync(() => changeNotes({ place: isCommenting ? undefined : '' }));
    element.current?.querySelector('textarea')?.focus();
  }

  return (
    <div ref={element} className="artifact">
      <NestedMarkdown text={showsWhole ? text : data.markdown} isStreaming={false} below={2} />
      {data.blob && !showsWhole && (
        <LinkButton onClick={() => showRest(element.current, () => changeNotes({ isWhole: true }))}>
          Show the rest
        </LinkButton>
      )}
      {children}
      {(problem ?? work.problem) && <Note kind="error">{problem ?? work.problem}</Note>}
      <div className="artifact-buttons">
        {awaitsApproval && (
          <Button disabled={!isIdle || !isWhole || work.isPending} onClick={proceed}>
            Proceed
          </Button>
        )}
        {action && (
          <Button disabled={!isIdle || work.isPending} onClick={() => send(action.message)}>
            {action.label}
          </Button>
        )}
        <LinkButton
          title="Open it in the editor"
          onClick={() => work.start(() => rpc.request('artifacts/open', { chatId, row: index }))}
        >
          Review
        </LinkButton>
        <LinkButton aria-expanded={isCommenting} onClick={toggleForm}>
          {comments && !isCommenting ? 'Unsent comments' : 'Comment'}
        </LinkButton>
      </div>
      {isCommenting && <CommentForm markdown={text} notes={notes} change={changeNotes} send={() => send()} />}
      {awaitsApproval && (isCommenting || comments) && <p className="field-hint">Proceed sends your comments too.</p>}
    </div>
  );
}

function showRest(card: HTMLElement | null, show: () => void): void {
  card?.closest('article')?.focus({ preventScroll: true });
  show();
}

/** A long document comes with its start alone, and the rest is fetched once it is wanted. */
function useMarkdown(chatId: string, { markdown, blob }: ArtifactCardData, wantsWhole: boolean) {
  const [loaded, setLoaded] = useState<{ text?: string; problem?: string }>({});
  useEffect(() => {
    if (!blob || !wantsWhole) return;
    rpc.request('artifacts/read', { chatId, blob }).then(
      (text) => setLoaded({ text }),
      (error: unknown) => setLoaded({ problem: `The rest could not be read. ${messageOf(error)}` }),
    );
  }, [chatId, blob, wantsWhole]);
  return { text: loaded.text ?? markdown, isWhole: !blob || loaded.text !== undefined, problem: loaded.problem };
}
