import type { KeyboardEvent, ReactNode } from 'react';
import { pressedKey } from '../../components/keys';
import { Listbox, useListCursor } from '../../components/listbox';
import { matchesQuery } from '../../components/matches';

interface ModelFieldProps {
  value: string;
  /** The models that the server listed. Any other name can be typed. */
  found: string[];
  onChange(model: string): void;
  onEnter(): void;
}

export function ModelField({ value, found, onChange, onEnter }: ModelFieldProps): ReactNode {
  const shown = found.includes(value) ? found : found.filter((model) => matchesQuery(model, value));
  const items = shown.map((model) => ({ id: model, label: model, icon: model === value ? 'check' : 'blank' }));
  const cursor = useListCursor(items, value, shown.indexOf(value));

  function onKeyDown(event: KeyboardEvent): void {
    const key = pressedKey(event);
    if (key === 'Enter') {
      const highlighted = shown[cursor.index] ?? value;
      if (highlighted === value) onEnter();
      else onChange(highlighted);
    }
    if (cursor.move(key)) event.preventDefault();
  }

  return (
    <>
      <input
        className="text-input"
        role="combobox"
        aria-label="Model"
        aria-autocomplete="list"
        aria-expanded={items.length > 0}
        aria-controls={items.length > 0 ? cursor.listId : undefined}
        aria-activedescendant={cursor.activeElementId}
        placeholder={found.length > 0 ? 'Choose below, or type a name' : 'Its name on the server'}
        spellCheck={false}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {items.length > 0 && (
        <Listbox label="Models found" items={items} cursor={cursor} onPick={(index) => onChange(shown[index]!)} />
      )}
    </>
  );
}
