import type { ReactNode } from 'react';
import { openDialog } from '../shell/dialogs';
import { Icon } from './icon';
import './picker-button.css';

interface PickerButtonProps {
  dialog: string;
  label: string;
  text: string;
  detail?: string;
  icon?: string;
  className?: string;
}

/** A control of the composer's toolbar that opens a dialog. */
export function PickerButton({ dialog, label, text, detail, icon, className = '' }: PickerButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={`picker-button picker-button-${dialog} ${className}`}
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
