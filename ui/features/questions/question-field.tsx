import { useId, type KeyboardEvent, type ReactNode } from 'react';
import { isAnswered, type Answer, type AskedQuestion } from '../../../shared/questions';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { useChat } from '../../shell/chat-store';

interface QuestionFieldProps {
  asked: AskedQuestion;
  /** The card's title shows the question already. */
  isInTitle: boolean;
  /** It takes its choices, or a text where it has none, and never both. */
  isTyped: boolean;
  answer: Answer;
  onChange(answer: Answer): void;
  /** The send key was pressed in the text, or Enter on a choice. */
  onDone(): void;
}

export function QuestionField(props: QuestionFieldProps): ReactNode {
  const { asked, isInTitle, isTyped, answer, onChange, onDone } = props;
  const { question, choices = [], multiple, hint } = asked;
  const name = useId();
  const hintId = hint ? `${name}-hint` : undefined;
  const placeholder = choices.length > 0 ? 'Your own answer, or a note' : 'Your own answer';
  const sendKey = useChat((state) => state.environment.sendKey);

  function toggle(choice: number): void {
    const others = multiple ? answer.chosen.filter((other) => other !== choice) : [];
    onChange({ ...answer, chosen: answer.chosen.includes(choice) ? others : [...others, choice] });
  }

  // A radio button can be cleared here, since the user's own words may take its place. The browser has no event for that.
  function toggleOnSpace(event: KeyboardEvent, choice: number): void {
    if (event.key !== ' ') return;
    event.preventDefault();
    if (event.type === 'keydown' && !event.repeat) toggle(choice);
  }

  function onChoiceKey(event: KeyboardEvent, choice: number): void {
    if (pressedKey(event) !== 'Enter') return toggleOnSpace(event, choice);
    // The focus may go on to a text, where the key would add a line.
    event.preventDefault();
    if (!event.repeat && isAnswered(answer)) onDone();
  }

  function onTextKey(event: KeyboardEvent): void {
    if (pressedKey(event) === 'Escape') {
      // Left alone it would stop the agent, and take the form away with what has been typed.
      event.preventDefault();
      return event.currentTarget.closest('article')?.focus({ preventScroll: true });
    }
    const isSendKey = sendKey === 'enter' || event.ctrlKey || event.metaKey;
    if (pressedKey(event) !== 'Enter' || !isSendKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) onDone();
  }

  return (
    <fieldset className="question" aria-describedby={hintId}>
      <legend className={isInTitle ? 'visually-hidden' : undefined}>{question}</legend>
      {hint && (
        <p id={hintId} className="question-hint">
          {hint}
        </p>
      )}
      {choices.map((label, choice) => (
        <label key={choice} className="question-choice">
          <input
            type={multiple ? 'checkbox' : 'radio'}
            name={name}
            checked={answer.chosen.includes(choice)}
            readOnly
            onClick={() => toggle(choice)}
            onKeyDown={(event) => onChoiceKey(event, choice)}
            onKeyUp={(event) => toggleOnSpace(event, choice)}
          />
          <span>{label}</span>
        </label>
      ))}
      {(!isTyped || choices.length === 0) && (
        <textarea
          className="text-input"
          rows={1}
          aria-label={isTyped ? question : 'Your own answer'}
          placeholder={isTyped ? undefined : placeholder}
          value={answer.text}
          onChange={({ target }) => onChange({ ...answer, text: target.value })}
          onKeyDown={onTextKey}
        />
      )}
    </fieldset>
  );
}
