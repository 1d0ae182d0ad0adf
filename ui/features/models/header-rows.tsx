import { useRef, useState, type ReactNode } from 'react';
import { Field, TextField } from '../../components/fields';
import { IconButton } from '../../components/icon-button';
import { LinkButton } from '../../components/link-button';
import { changeHeaders, type HeaderRow } from './provider-form';

export function HeaderRows({ rows }: { rows: HeaderRow[] }): ReactNode {
  const addButton = useRef<HTMLButtonElement>(null);
  const [addedId, setAddedId] = useState<number>();

  function add(): void {
    const id = (rows.at(-1)?.id ?? 0) + 1;
    setAddedId(id);
    changeHeaders([...rows, { id, name: '', value: '' }]);
  }

  function remove(position: number): void {
    changeHeaders(rows.toSpliced(position, 1));
    addButton.current?.focus();
  }

  const hint = 'Headers are saved in your settings as plain text. For a secret, use Set key.';
  return (
    <Field label="Extra headers" hint={rows.length > 0 ? hint : undefined}>
      {rows.map((row, position) => (
        <div key={row.id} className="provider-header">
          <TextField
            label={`Header ${position + 1} name`}
            placeholder="Name"
            takesFocus={row.id === addedId}
            value={row.name}
            onChange={(name) => changeHeaders(rows.with(position, { ...row, name }))}
          />
          <TextField
            label={`Header ${position + 1} value`}
            placeholder="Value"
            value={row.value}
            onChange={(value) => changeHeaders(rows.with(position, { ...row, value }))}
          />
          <IconButton icon="close" label={`Remove header ${position + 1}`} onClick={() => remove(position)} />
        </div>
      ))}
      <LinkButton ref={addButton} onClick={add}>
        Add header
      </LinkButton>
    </Field>
  );
}
