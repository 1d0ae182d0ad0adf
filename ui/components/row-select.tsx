import type { ReactNode } from 'react';
import './fields.css';
import { Icon } from './icon';

interface RowSelectProps<Value> {
  /** The accessible name. */
  label: string;
  options: { value: Value; label: string }[];
  value: Value;
  onChange(value: Value): void;
}

/** The browser's own select in the look of `Select`, which would swallow the Escape that leaves a row's controls. */
export function RowSelect<Value extends string>({ label, options, value, onChange }: RowSelectProps<Value>): ReactNode {
  return (
    <span className="row-select">
      <select aria-label={label} tabIndex={0} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <Icon name="chevron-down" />
    </span>
  );
}
