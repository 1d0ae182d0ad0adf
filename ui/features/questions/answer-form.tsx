import { useEffect, type ReactNode } from 'react';
import { isAnswered, type Answer, type QuestionsCardData } from '../../../shared/questions';
import { Button } from '../../components/button';
import { useDecision } from '../../components/use-decision';
import { pageDrafts } from '../../shell/page-drafts';
import type { ApprovalProps } from '../../shell/slots';
import { QuestionField } from './question-field';
import './questions.css';

const { useDraft, write: setDraft } = pageDrafts<Answer[]>('answers-v1');

export function AnswerForm({ chatId, index, row }: ApprovalProps): ReactNode {
  const { questions } = row.card!.data as QuestionsCardData;
  const { group, isSent, send } = useDecision(chatId, index);
  // The questions and not their row, so that the draft is still there when Continue asks them again after a reload.
  const key = JSON.stringify([chatId, questions]);
  const answers = useDraft(key) ?? questions.map(() => ({ chosen: [], text: '' }));
  const canSubmit = !isSent && answers.some(isAnswered);

  // Not before the form goes: the host may yet refuse the answers.
  useEffect(() => {
    const form = group.ref.current;
    return () => void (isSent && !form?.isConnected && setDraft(key, undefined));
  }, [group.ref, isSent, key]);

  function submit(): void {
    if (canSubmit) send({ allowed: true, answer: answers });
  }

  /** To the next question that is still open, if there is one. */
  function goOnFrom(position: number): void {
    const next = answers.findIndex((answer, later) => later > position && !isAnswered(answer));
    if (next < 0) return submit();
    group.ref.current?.querySelectorAll('fieldset')[next]?.querySelector<HTMLElement>('input, textarea')?.focus();
  }

  return (
    <div {...group} className="approval answer-form" role="group" aria-label="Your answer">
      {questions.map((asked, position) => (
        <QuestionField
          key={position}
          asked={asked}
          isInTitle={questions.length === 1}
          answer={answers[position]!}
          onChange={(answer) => setDraft(key, answers.with(position, answer))}
          onDone={() => goOnFrom(position)}
        />
      ))}
      <div className="approval-buttons">
        <Button disabled={!canSubmit} onClick={submit}>
          Submit
        </Button>
        <Button secondary disabled={isSent} onClick={() => send({ allowed: false })}>
          Skip
        </Button>
      </div>
    </div>
  );
}
