import type { MouseEvent, ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { useChat } from '../../shell/chat-store';
import { changeDraft, useDraft } from '../../shell/draft-store';
import './agents.css';
import { matchAgents } from './matching';
import { routeTo, titleOf, useAgents } from './store';

const MOST = 3;

/** An agent's examples until it has had a message, and in a chat with the model, the agents that fit what is typed. */
export function PromptSuggestions(): ReactNode {
  const agents = useAgents((state) => state.agents);
  const text = useDraft(({ draft }) => (agents.length > 0 ? draft.text : ''));
  const { route, threads = {} } = useChat(({ chat }) => chat?.selection.agents) ?? {};
  const isIdle = useChat(({ chat }) => chat?.activity.kind === 'idle');
  if (!isIdle || /^[/#]/.test(text)) return null;

  const routed = agents.find(({ name }) => name === route?.name);
  const hasBegun = Object.keys(threads).some((address) => address.startsWith(`${routed?.origin}/`));
  const skills = routed && !text && !hasBegun ? routed.skills : [];
  const examples = skills.filter(({ id }) => !route?.skill || id === route.skill.id).flatMap((skill) => skill.examples);
  const suggestions = route
    ? examples.map((example) => ({ label: example, icon: 'comment', take: () => changeDraft({ text: example }) }))
    : matchAgents(agents, text).map(({ agent, skill }) => ({
        label: `Use ${titleOf(agent, skill)}`,
        icon: 'hubot',
        take: () => routeTo(agent, skill),
      }));
  if (suggestions.length === 0) return null;

  function onClick({ currentTarget }: MouseEvent, take: () => void): void {
    currentTarget.closest('.composer')?.querySelector('textarea')?.focus();
    take();
  }

  return (
    <div className="agent-suggestions" role="group" aria-label={route ? 'Example prompts' : 'Agents that match'}>
      {suggestions.slice(0, MOST).map(({ label, icon, take }, position) => (
        <button key={position} type="button" title={label} onClick={(event) => onClick(event, take)}>
          <Icon name={icon} />
          <span>{label}</span>
        </button>
      ))}
    </div>
  );
}
