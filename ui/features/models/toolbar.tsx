import type { ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { Note } from '../../components/note';
import { openDialog } from '../../shell/dialogs';
import { effortLabels, useCurrentModel } from './selection';
import './toolbar.css';

export function ModelButton(): ReactNode {
  const { id, choice } = useCurrentModel();
  const text = choice?.label ?? id;
  const caveat = choice?.problem ?? (choice?.needsKey ? 'Needs a key' : undefined);
  return (
    <PickerButton
      dialog="models"
      label={text ? `Model: ${text}` : 'Model'}
      detail={[choice?.server, caveat].filter(Boolean).join('\n')}
      icon={choice?.problem && 'warning'}
      text={text ?? 'Model'}
    />
  );
}

export function EffortButton(): ReactNode {
  const { effort } = useCurrentModel();
  if (!effort) return null;
  const text = effortLabels[effort];
  return <PickerButton dialog="effort" label={`Reasoning effort: ${text}`} text={text} />;
}

export function ModelProblem(): ReactNode {
  const { choice } = useCurrentModel();
  if (!choice?.problem) return null;
  return (
    <div className="model-problem">
      <Note kind="warning">{choice.problem}</Note>
    </div>
  );
}

interface PickerButtonProps {
  dialog: string;
  label: string;
  text: string;
  detail?: string;
  icon?: string;
}

function PickerButton({ dialog, label, text, detail, icon }: PickerButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`picker-button picker-button-${dialog}`}
      aria-label={label}
      aria-haspopup="dialog"
      title={detail ? `${label}\n${detail}` : label}
      onClick={() => openDialog(dialog)}
    >
      {icon && <Icon name={icon} />}
      <span className="picker-button-text">{text}</span>
      <Icon name="chevron-down" />
    </button>
  );
}
