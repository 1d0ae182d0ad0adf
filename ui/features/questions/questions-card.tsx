import { Fragment, type ReactNode } from 'react';
import { isRunning } from '../../../shared/chats';
import { partsOf, type QuestionsCardData } from '../../../shared/questions';
import { useChat } from '../../shell/chat-store';
import type { ToolCardProps } from '../../shell/slots';
import './questions.css';

export function QuestionsCard({ row, card }: ToolCardProps): ReactNode {
  const { questions, answers } = card.data as QuestionsCardData;
  const isFormShown = useChat(({ chat }) => row.state === 'waiting' && chat !== undefined && isRunning(chat.activity));
  if (isFormShown) return null;
  return (
    <dl className="answered-questions">
      {questions.map((asked, position) => {
        const parts = answers?.[position] ? partsOf(asked, answers[position]) : [];
        return (
          <Fragment key={position}>
            <dt>{asked.question}</dt>
            {parts.map((part, at) => (
              <dd key={at}>{part}</dd>
            ))}
            {parts.length === 0 && <dd className="no-answer">Not answered</dd>}
          </Fragment>
        );
      })}
    </dl>
  );
}
