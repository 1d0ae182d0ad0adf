import { useEffect, type ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { commandKeyName, pressedKey } from '../../components/keys';
import { PickerButton } from '../../components/picker-button';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ChatProps } from '../../shell/slots';
import { chooseNextMode, modes, replyToProceedFrom, useChoice } from './choice';
import './modes.css';

export function ModeButton(): ReactNode {
  const { mode, strategy } = useChoice();
  const { name, hint, icon } = modes[mode];
  useEffect(() => {
    document.addEventListener('keydown', cycleOnKey);
    return () => document.removeEventListener('keydown', cycleOnKey);
  }, []);
  // Beside the shield, a bare "Ask" would read as "Ask first".
  const text = mode !== 'agent' ? `${name} mode` : strategy === 'planning' ? 'Agent · Planning' : name;
  return (
    <PickerButton
      dialog="mode"
      label={mode === 'agent' ? `${text} mode` : text}
      detail={`It ${hint}. ${commandKeyName}+. switches.`}
      icon={icon}
      text={text}
    />
  );
}

/** The way on from a plan that the model wrote as a plain reply. */
export function ProceedChip({ chatId }: ChatProps): ReactNode {
  const row = useChat(replyToProceedFrom);
  if (row === undefined) return null;

  function proceed(chip: HTMLElement): void {
    chip.closest('.composer')?.querySelector('textarea')?.focus();
    rpc.request('modes/proceed', { chatId, row: row! }).catch(reportProblem);
  }

  return (
    <button
      type="button"
      className="picker-button proceed-chip"
      title="Take the last reply as the plan, and carry it out in Agent mode"
      onClick={({ currentTarget, detail }) => detail < 2 && proceed(currentTarget)}
    >
      <Icon name="play" />
      <span className="picker-button-text">Proceed with this reply</span>
    </button>
  );
}

function cycleOnKey(event: KeyboardEvent): void {
  if (pressedKey({ nativeEvent: event }) !== '.' || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  if (event.repeat || document.querySelector('dialog[open]')) return;
  event.preventDefault();
  chooseNextMode();
}
