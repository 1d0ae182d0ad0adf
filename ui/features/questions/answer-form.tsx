import { useEffect, type ReactNode } from 'react';
import { CANCELLED, isAnswered, type Answer, type QuestionsCardData } from '../../../shared/questions';
import { Button } from '../../components/button';
import { useDecision } from '../../components/use-decision';
import { pageDrafts } from '../../shell/page-drafts';
import { dismissProblem } from '../../shell/problems';
import type { ApprovalProps } from '../../shell/slots';
import { QuestionField } from './question-field';
import './questions.css';

const { useDraft, write: setDraft } = pageDrafts<Answer[]>('answers-v1');

export function AnswerForm({ chatId, index, row }: ApprovalProps): ReactNode {
  const { questions, form } = row.card!.data as QuestionsCardData;
  const { group, isSent, send } = useDecision(chatId, index);
  // The questions and not their row, so that the draft is still there when Continue asks them again after a reload.
  const key = JSON.stringify(form ? [chatId, questions, row.title] : [chatId, questions]);
  const answers = useDraft(key) ?? questions.map(({ initial }) => initial ?? { chosen: [], text: '' });
  const canSubmit = !isSent && (form !== undefined || answers.some(isAnswered));

  // Not before the form goes: the host may yet refuse the answers.
  useEffect(() => {
    const element = group.ref.current;
    return () => void (isSent && !element?.isConnected && setDraft(key, undefined));
  }, [group.ref, isSent, key]);

  function submit(): void {
    if (!canSubmit) return;
    // Why the last answers were refused.
    dismissProblem();
    send({ allowed: true, answer: answers });
  }

  /** To the next question that is still open, if there is one. */
  function goOnFrom(position: number): void {
    const next = answers.findIndex((answer, later) => later > position && !isAnswered(answer));
    if (next < 0) return submit();
    group.ref.current?.querySelectorAll('fieldset')[next]?.querySelector<HTMLElement>('input, textarea')?.focus();
  }

  return (
    <div {...group} className="approval answer-form" role="group" aria-label="Your answer">
      {form && <p className="form-message">{form.message}</p>}
      {questions.map((asked, position) => (
        <QuestionField
          key={position}
          asked={asked}
          isInTitle={!form && questions.length === 1}
          isTyped={form !== undefined}
          answer={answers[position]!}
          onChange={(answer) => setDraft(key, answers.with(position, answer))}
          onDone={() => goOnFrom(position)}
        />
      ))}
      <div className="button-row">
        <Button disabled={!canSubmit} onClick={submit}>
          Submit
        </Button>
        <Button secondary disabled={isSent} onClick={() => send({ allowed: false })}>
          {form ? 'Decline' : 'Skip'}
        </Button>
        {form && (
          <Button secondary disabled={isSent} onClick={() => send({ allowed: false, answer: CANCELLED })}>
            Cancel
          </Button>
        )}
      </div>
    </div>
  );
}
