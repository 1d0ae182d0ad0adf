import { useEffect, useState, type ReactNode } from 'react';
import { create, useStore } from 'zustand';
import { Button } from '../components/button';
import { features } from '../features';
import { Boundary } from '../shell/boundary';
import { useChat } from '../shell/chat-store';
import { rpc } from '../shell/rpc';
import { RowList } from './list/row-list';
import { createView, useOutgoing, useView, ViewContext } from './view';
import './transcript.css';

// Batch numbers start afresh each time a chat is opened, even the same chat, so each opening gets a new view.
const useOpenings = create(() => 0);
rpc.on('chat/opened', () => useOpenings.setState((count) => count + 1));

export function Transcript(): ReactNode {
  const chatId = useChat(({ chat }) => chat?.id);
  const opening = useOpenings();
  return chatId && <OpenedChat key={`${chatId} ${opening}`} chatId={chatId} />;
}

function OpenedChat({ chatId }: { chatId: string }): ReactNode {
  const [view] = useState(() => createView(chatId));
  useEffect(() => view.connect(), [view]);
  return (
    <ViewContext value={view}>
      <div className="transcript">
        <LoadProblem />
        <Content />
      </div>
    </ViewContext>
  );
}

function Content(): ReactNode {
  const { rows } = useView();
  const isEmpty = useStore(rows.store, ({ rowCount }) => rowCount === 0);
  const isLoaded = useStore(rows.store, ({ sequence }) => sequence !== undefined);
  const outgoing = useOutgoing();
  if (!isEmpty || outgoing) return <RowList />;
  return isLoaded && <Welcome />;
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
    <div className="transcript-problem" role="alert">
      <span>Messages could not be loaded. {problem}</span>
      <Button secondary onClick={rows.retry}>
        Reload messages
      </Button>
    </div>
  );
}
