import type { ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { useShowsTokens } from '../../shell/chat-store';
import type { MessageNoteProps, RowProps } from '../../shell/slots';
import { Figures } from './figures';
import { useTurnUsage } from './turn-usage';
import { costInShort, spoken, tokensInShort, turnFacts } from './wording';

export function TurnLine({ chatId, index, isOpen, toggle }: MessageNoteProps): ReactNode {
  const turn = useTurnUsage(chatId, index);
  if (!useShowsTokens() || !turn?.tally.requests) return null;
  const parts = [tokensInShort(turn.tally) ?? 'Tokens unavailable', costInShort(turn.tally)].filter(Boolean);
  return (
    <button
      type="button"
      className="usage-button usage-turn-line"
      aria-label={`Turn usage: ${spoken(parts.join(', '))}`}
      aria-expanded={isOpen}
      onClick={toggle}
    >
      <span className="usage-clipped">{parts.join(' · ')}</span>
      <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
    </button>
  );
}

export function TurnDetails({ chatId, index }: RowProps): ReactNode {
  const turn = useTurnUsage(chatId, index);
  if (!useShowsTokens() || !turn) return null;
  return (
    <div className="usage-turn-details">
      <Figures facts={turnFacts(turn, true)} tally={turn.tally} />
    </div>
  );
}
