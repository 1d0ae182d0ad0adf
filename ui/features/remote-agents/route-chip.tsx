import { useEffect, type MouseEvent, type ReactNode } from 'react';
import { IconButton } from '../../components/icon-button';
import { PickerButton } from '../../components/picker-button';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';
import './agents.css';
import { loadAgents, routeTo, titleOf } from './store';

/** Shows who gets the messages in place of the model. It is always mounted, so it also keeps the list current. */
export function RouteChip(): ReactNode {
  const route = useChat(({ chat }) => chat?.selection.agents?.route);
  useEffect(() => {
    void loadAgents();
    return rpc.on('agents/changed', () => void loadAgents());
  }, []);
  if (!route) return null;

  const title = titleOf(route, route.skill);
  return (
    <span className="agent-route">
      <PickerButton dialog="agents" icon="hubot" label={`Messages go to ${title}`} text={title} />
      <IconButton icon="close" label={`Stop sending to ${route.label}`} onClick={leave} />
    </span>
  );
}

function leave({ currentTarget }: MouseEvent): void {
  currentTarget.closest('.composer')?.querySelector('textarea')?.focus();
  routeTo();
}
