import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { LONGEST_CORRECTION, type ReviewAnswer, type ReviewCardData } from '../../../shared/compaction';
import { Button } from '../../components/button';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { useDecision } from '../../components/use-decision';
import { pageDrafts } from '../../shell/page-drafts';
import type { ApprovalProps } from '../../shell/slots';
import './compaction.css';

/** A part is absent until the user opens it. */
const { useDraft, write: setDraft } = pageDrafts<Partial<ReviewAnswer>>('compaction-v1');

export function ReviewForm({ chatId, index, row }: ApprovalProps): ReactNode {
  const { questions } = row.card!.data as ReviewCardData;
  const { group, isSent, send } = useDecision(chatId, index);
  const key = `${chatId} ${index}`;
  const draft = useDraft(key) ?? {};
  const { answers, correction } = draft;
  const [opened, setOpened] = useState<keyof ReviewAnswer>();

  // Not before the form goes: the host may yet refuse the text.
  useEffect(() => {
    const form = group.ref.current;
    return () => void (isSent && !form?.isConnected && setDraft(key, undefined));
  }, [group.ref, isSent, key]);

  function open<Part extends keyof ReviewAnswer>(part: Part, empty: ReviewAnswer[Part]): void {
    setDraft(key, { ...draft, [part]: empty });
    setOpened(part);
  }

  const answer: ReviewAnswer = { answers: answers ?? [], correction: correction ?? '' };
  const skipsQuestions = questions.length > 0 && !answers && correction === undefined;
  return (
    <div {...group} className="approval summary-review" role="group" aria-label="Your review">
      {answers?.map((text, position) => (
        <Words
          key={position}
          label={questions[position]!}
          text={text}
          takesFocus={opened === 'answers' && position === 0}
          onChange={(changed) => setDraft(key, { ...draft, answers: answers.with(position, changed) })}
        />
      ))}
      {correction !== undefined && (
        <Words
          label="Correction"
          text={correction}
          takesFocus={opened === 'correction'}
          onChange={(changed) => setDraft(key, { ...draft, correction: changed })}
        />
      )}
      <div className="button-row">
        <Button disabled={isSent} onClick={() => send({ allowed: true, answer })}>
          {skipsQuestions ? 'Skip questions' : 'Confirm'}
        </Button>
        {questions.length > 0 && !answers && (
          <Button
            secondary
            onClick={() =>
              open(
                'answers',
                questions.map(() => ''),
              )
            }
          >
            Answer questions
          </Button>
        )}
        {correction === undefined && (
          <Button secondary onClick={() => open('correction', '')}>
            Add correction
          </Button>
        )}
        <Button secondary disabled={isSent} onClick={() => send({ allowed: false })}>
          Cancel
        </Button>
      </div>
    </div>
  );
}

interface WordsProps {
  label: string;
  text: string;
  takesFocus: boolean;
  onChange(text: string): void;
}

function Words({ label, text, takesFocus, onChange }: WordsProps): ReactNode {
  const ref = useRef<HTMLTextAreaElement>(null);
  useEffect(() => void (takesFocus && ref.current?.focus()), [takesFocus]);
  const isTooLong = text.length > LONGEST_CORRECTION;
  return (
    <label>
      <span>{label}</span>
      <textarea
        ref={ref}
        className="text-input"
        rows={1}
        aria-invalid={isTooLong || undefined}
        value={text}
        onChange={({ target }) => onChange(target.value)}
        onKeyDown={leaveOnEscape}
      />
    </label>
  );
}

/** Left alone the key would stop the agent, and take the form away with what has been typed. */
function leaveOnEscape(event: KeyboardEvent): void {
  if (pressedKey(event) !== 'Escape') return;
  event.preventDefault();
  event.currentTarget.closest('article')?.focus({ preventScroll: true });
}
