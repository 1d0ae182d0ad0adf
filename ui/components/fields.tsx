import VscodeCheckbox from '@vscode-elements/react-elements/dist/components/VscodeCheckbox.js';
import VscodeSingleSelect from '@vscode-elements/react-elements/dist/components/VscodeSingleSelect.js';
import VscodeTextfield from '@vscode-elements/react-elements/dist/components/VscodeTextfield.js';
import type { ComponentRef, ReactNode } from 'react';
import './fields.css';
import { pressedKey } from './keys';

// None of these belongs in a <form>: there the elements submit on Enter, even one that an input method is using.

interface ControlProps<Value> {
  /** The accessible name. */
  label: string;
  value: Value;
  onChange(value: Value): void;
}

/** Puts a visible label above a control, and a hint below it. */
export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    <div className="field">
      <span className="field-label">{label}</span>
      {children}
      {hint && <p className="field-hint">{hint}</p>}
    </div>
  );
}

interface TextFieldProps extends ControlProps<string> {
  placeholder?: string;
  /** For a field that the user has just added. */
  takesFocus?: boolean;
  onEnter?(): void;
}

export function TextField({ takesFocus, onChange, onEnter, ...rest }: TextFieldProps): ReactNode {
  return (
    <VscodeTextfield
      {...rest}
      ref={takesFocus ? focusOnceDrawn : undefined}
      onInput={(event) => onChange((event.target as HTMLInputElement).value)}
      onKeyDown={(event) => pressedKey(event) === 'Enter' && onEnter?.()}
    />
  );
}

function focusOnceDrawn(field: ComponentRef<typeof VscodeTextfield> | null): void {
  void field?.updateComplete.then(() => field.focus());
}

interface SelectProps<Value> extends ControlProps<Value> {
  options: { value: Value; label: string }[];
  'data-initial-focus'?: boolean;
}

export function Select<Value extends string>({ options, value, onChange, ...rest }: SelectProps<Value>): ReactNode {
  return (
    <VscodeSingleSelect
      {...rest}
      // The element looks the value up among its options, so they go first.
      options={options.map((option) => ({ ...option, description: '', selected: false, disabled: false }))}
      value={value}
      onChange={(event) => onChange((event.target as HTMLSelectElement).value as Value)}
    />
  );
}

export function Checkbox({ label, value, onChange }: ControlProps<boolean>): ReactNode {
  return (
    <VscodeCheckbox
      label={label}
      checked={value}
      onChange={(event) => onChange((event.target as HTMLInputElement).checked)}
    />
  );
}
