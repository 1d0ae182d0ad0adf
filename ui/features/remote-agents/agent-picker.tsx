import { useState, type ReactNode } from 'react';
import { Button } from '../../components/button';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './agents.css';
import { loadAgents, routeTo, useAgents } from './store';

const REFRESH_NEWS = { running: 'Reading the cards…', done: 'Refreshed.' };

export function AgentPicker({ close }: DialogProps): ReactNode {
  const { agents, skipped } = useAgents();
  const route = useChat(({ chat }) => chat?.selection.agents?.route);
  const [refresh, setRefresh] = useState<keyof typeof REFRESH_NEWS>();

  async function readAgain(): Promise<void> {
    setRefresh('running');
    await loadAgents(true);
    setRefresh('done');
  }

  const items = agents.flatMap((agent) =>
    [undefined, ...agent.skills].map((skill, position): PickItem => {
      const current = route?.name === agent.name && route.skill?.id === skill?.id;
      return {
        id: `${agent.name} ${position}`,
        label: skill?.name ?? agent.label,
        description: (skill ?? agent).description,
        group: `${agent.label} · ${new URL(agent.origin).host}`,
        icon: current ? 'check' : skill ? 'lightbulb' : 'hubot',
        note: current ? 'current' : undefined,
        problem: skill ? undefined : agent.problem,
        current,
        pick: () => routeTo(agent, skill),
      };
    }),
  );
  if (route)
    items.push({ id: 'model', label: 'Back to the model', icon: 'discard', pinned: true, pick: () => routeTo() });
  const edit = () => rpc.request('agents/open-settings', {}).catch(reportProblem);
  items.push({ id: 'settings', label: 'Add or edit agents…', icon: 'gear', pinned: true, pick: edit });

  return (
    <QuickPick
      title="Remote agents"
      filterLabel={agents.length > 0 ? 'Filter agents' : undefined}
      items={items}
      close={close}
    >
      {agents.length === 0 && <p>No remote agents yet. Add the address of an agent’s card to outrigger.a2aAgents.</p>}
      {skipped.map((cause) => (
        <p key={cause}>{cause}</p>
      ))}
      <div className="agent-refresh">
        <Button secondary onClick={readAgain}>
          Refresh
        </Button>
        {refresh && REFRESH_NEWS[refresh]}
      </div>
    </QuickPick>
  );
}
