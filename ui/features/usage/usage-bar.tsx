import type { CSSProperties, ReactNode } from 'react';
import { isRunning } from '../../../shared/chats';
import type { ContextUse, TurnUsage } from '../../../shared/usage';
import { formatDuration } from '../../components/duration';
import { useChat, useShowsTokens } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import type { ChatProps } from '../../shell/slots';
import { useChatUsage } from './chat-usage';
import { Spoken } from './spoken';
import './usage.css';
import { contextInFull, contextInShort, costInShort, modelsInShort, stepsInShort, tokensInShort } from './wording';

/** The latest turn, the chat's tokens and the context, on one line. It is no live region: it speaks only when focused. */
export function UsageBar({ chatId }: ChatProps): ReactNode {
  const usage = useChatUsage(chatId, (all) => all);
  const showsTokens = useShowsTokens();
  if (!usage?.turn) return null;
  const { turn, chat, context } = usage;
  const tokens = showsTokens ? tokensInShort(chat) : undefined;
  return (
    <div className="usage-bar">
      <Summary turn={turn} chatTokens={tokens} />
      {showsTokens && context && <Meter context={context} />}
    </div>
  );
}

function Summary({ turn, chatTokens }: { turn: TurnUsage; chatTokens?: string }): ReactNode {
  const model = modelsInShort(turn);
  const runs = useChat(({ chat }) => chat !== undefined && isRunning(chat.activity));
  // A step is counted at the end of its request.
  const steps = runs && turn.steps === 0 ? 'First step' : stepsInShort(turn);
  const cost = turn.tally.requests > 0 ? (costInShort(turn.tally) ?? 'cost unknown') : undefined;
  const time = turn.tally.requests > 0 ? formatDuration(turn.milliseconds) : undefined;
  const label = `Last turn: ${[model, steps, cost, time].filter(Boolean).join(', ')}.${chatTokens ? ` This chat: ${chatTokens}.` : ''}`;
  return (
    <button
      type="button"
      className="usage-button usage-summary"
      aria-haspopup="dialog"
      title={label}
      onClick={() => openDialog('usage')}
    >
      <span className="visually-hidden">Usage of the last turn: </span>
      <span className="usage-parts">
        {model && <span className="usage-clipped usage-model">{model}</span>}
        <span>{steps}</span>
        {cost && (
          <span>
            <Spoken text={cost} />
          </span>
        )}
        {time && <span>{time}</span>}
      </span>
      {chatTokens && (
        <span className="usage-chat-tokens">
          <span className="visually-hidden">. This chat: </span>
          <Spoken text={chatTokens} />
        </span>
      )}
    </button>
  );
}

function Meter({ context }: { context: ContextUse }): ReactNode {
  const { tokens, window } = context;
  const label = `Context: ${contextInFull(context)}`;
  const filled = { '--filled': `${window ? Math.min(tokens / window, 1) : 0}turn` } as CSSProperties;
  return (
    <button
      type="button"
      className="usage-button usage-meter"
      aria-haspopup="dialog"
      title={label}
      onClick={() => openDialog('context')}
    >
      <span className={window ? 'usage-dial' : 'usage-dial usage-dial-unknown'} style={filled} />
      <span>
        <span className="visually-hidden">Context: </span>
        <Spoken text={contextInShort(context)} />
      </span>
    </button>
  );
}
