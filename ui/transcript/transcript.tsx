import { useEffect, useState, type ReactNode } from 'react';
import { create, useStore } from 'zustand';
import type { OpenedChat } from '../../shared/contract/chat';
import { LinkButton } from '../components/link-button';
import { Note } from '../components/note';
import { features } from '../features';
import { Boundary } from '../shell/boundary';
import { useChat } from '../shell/chat-store';
import { rpc } from '../shell/rpc';
import { Find } from './find/find';
import { RowList } from './list/row-list';
import { createView, useOutgoing, useView, ViewContext } from './view';
import './transcript.css';

/** A shorter wait passes without a word, which would only flicker. */
const SLOW_LOAD_MS = 1000;

interface Opening {
  count: number;
  found?: OpenedChat['found'];
  /** The focus was on a row of the chat before, as it is after Fork, and went with it. */
  hadFocus?: boolean;
}

// Batch numbers start afresh each time a chat is opened, even the same chat, so each opening gets a new view.
const useOpening = create<Opening>(() => ({ count: 0 }));
rpc.on('chat/opened', ({ found }) => {
  const hadFocus = Boolean(document.activeElement?.closest('.transcript'));
  useOpening.setState(({ count }) => ({ count: count + 1, found, hadFocus }));
});

export function Transcript(): ReactNode {
  const chatId = useChat(({ chat }) => chat?.id);
  const opening = useOpening();
  return chatId && <ShownChat key={`${chatId} ${opening.count}`} chatId={chatId} opening={opening} />;
}

function ShownChat({ chatId, opening }: { chatId: string; opening: Opening }): ReactNode {
  const [view] = useState(() => createView(chatId, opening.found?.row));
  useEffect(() => view.connect(), [view]);
  return (
    <ViewContext value={view}>
      <div className="transcript">
        <Find query={opening.found?.query} />
        <LoadProblem />
        <Content takesFocus={Boolean(opening.hadFocus && !opening.found)} />
      </div>
    </ViewContext>
  );
}

function Content({ takesFocus }: { takesFocus: boolean }): ReactNode {
  const { rows } = useView();
  const isEmpty = useStore(rows.store, ({ rowCount }) => rowCount === 0);
  const isLoaded = useStore(rows.store, ({ sequence }) => sequence !== undefined);
  const outgoing = useOutgoing();
  if (!isEmpty || outgoing) return <RowList takesFocus={takesFocus} />;
  return isLoaded ? <Welcome /> : <SlowLoad />;
}

function SlowLoad(): ReactNode {
  const hasFailed = useStore(useView().rows.store, ({ problem }) => problem !== undefined);
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_LOAD_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isSlow || hasFailed) return null;
  return (
    <div className="transcript-problem">
      <Note kind="info">Loading messages…</Note>
    </div>
  );
}

function Welcome(): ReactNode {
  const { chatId } = useView();
  const cards = features.flatMap(({ welcome = [] }) => welcome);
  return (
    <div className="transcript-welcome">
      {cards.map((Card, position) => (
        <Boundary key={position} name="This card">
          <Card chatId={chatId} />
        </Boundary>
      ))}
    </div>
  );
}

function LoadProblem(): ReactNode {
  const { rows } = useView();
  const problem = useStore(rows.store, (state) => state.problem);
  if (problem === undefined) return null;
  return (
    <div className="transcript-problem">
      <Note kind="error">
        Messages could not be loaded. {problem} <LinkButton onClick={rows.retry}>Reload messages</LinkButton>
      </Note>
    </div>
  );
}
