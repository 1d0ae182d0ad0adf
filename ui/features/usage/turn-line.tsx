import type { ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { useShowsTokens } from '../../shell/chat-store';
import type { MessageNoteProps, RowProps } from '../../shell/slots';
import { Figures } from './figures';
import { Spoken } from './spoken';
import { useTurnUsage } from './turn-usage';
import { costInShort, tokensInShort, turnFacts } from './wording';

export function TurnLine({ chatId, index, isOpen, toggle }: MessageNoteProps): ReactNode {
  const turn = useTurnUsage(chatId, index);
  if (!useShowsTokens() || !turn?.tally.requests) return null;
  const text = [tokensInShort(turn.tally) ?? 'Tokens unavailable', costInShort(turn.tally)].filter(Boolean).join(' · ');
  return (
    <button type="button" className="usage-button usage-turn-line" title={text} aria-expanded={isOpen} onClick={toggle}>
      <span className="visually-hidden">Turn usage: </span>
      <span className="usage-clipped">
        <Spoken text={text} />
      </span>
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
