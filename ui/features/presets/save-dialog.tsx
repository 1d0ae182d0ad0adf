import { useEffect, useId, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { exactCount } from '../../../shared/amounts';
import type { PresetPreview } from '../../../shared/contract/presets';
import { messageOf } from '../../../shared/errors';
import { isSamePresetName, PRESET_TEXT_LENGTH } from '../../../shared/presets';
import { Dialog } from '../../components/dialog';
import { DialogButtons } from '../../components/dialog-buttons';
import { Field } from '../../components/fields';
import { pressedKey } from '../../components/keys';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { useChat } from '../../shell/chat-store';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './presets.css';
import { Preview } from './preview';
import { usePresets } from './use-presets';

export function SaveDialog({ chatId, close }: DialogProps): ReactNode {
  const { draft, failure } = useDraft(chatId);
  const { list, reload } = usePresets();
  const applied = useChat(({ chat }) => chat?.selection.preset);
  const [typed, setTyped] = useState<{ name: string; guidance?: string; output?: string }>({ name: '' });
  const work = useWork();
  const replaced = list?.presets.find(({ setup }) => isSamePresetName(setup.name, typed.name));
  // Until its field is touched, a text that would be replaced is kept.
  const textOf = (part: 'guidance' | 'output') => typed[part] ?? replaced?.setup[part] ?? applied?.[part] ?? '';

  function change(changes: Partial<typeof typed>): void {
    setTyped((last) => ({ ...last, ...changes }));
    if (work.problem) work.dismiss();
  }

  function save(): void {
    if (!draft) return;
    const setup = { ...draft.setup, name: typed.name, guidance: textOf('guidance'), output: textOf('output') };
    work.start(async () => {
      await rpc.request('presets/save', { setup, replaces: replaced?.id }).finally(reload);
      flushSync(close);
    }, `Saved ${typed.name}.`);
  }

  return (
    <Dialog title="Save as preset" className="presets" close={close}>
      <div className="dialog-content">
        {failure && <Note kind="error">{failure}</Note>}
        <Field label="Name">
          <input
            className="text-input"
            aria-label="Name"
            data-initial-focus
            value={typed.name}
            onChange={(event) => change({ name: event.target.value })}
            // Replacing takes the button, which says so.
            onKeyDown={(event) => pressedKey(event) === 'Enter' && !replaced && save()}
          />
        </Field>
        <LongText label="Guidance" value={textOf('guidance')} onChange={(guidance) => change({ guidance })} />
        <LongText label="Output preferences" value={textOf('output')} onChange={(output) => change({ output })} />
        {draft && <Preview preview={draft} />}
      </div>
      <div className="dialog-footer">
        <div role="status">{replaced && <Note kind="warning">This replaces {replaced.setup.name}.</Note>}</div>
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <DialogButtons
          verb={replaced ? 'Replace' : 'Save'}
          disabled={!draft || work.isPending}
          act={save}
          close={close}
        />
      </div>
    </Dialog>
  );
}

/** Takes more than fits, so that nothing pasted is cut unseen. */
function LongText({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  const excess = value.trim().length - PRESET_TEXT_LENGTH;
  const hintId = useId();
  return (
    <Field label={label}>
      <textarea
        className="text-input"
        aria-label={label}
        aria-invalid={excess > 0 || undefined}
        aria-describedby={excess > 0 ? hintId : undefined}
        placeholder="Optional"
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      {excess > 0 && (
        <p id={hintId} className="field-hint">
          {exactCount(excess)} over the limit of {exactCount(PRESET_TEXT_LENGTH)} characters.
        </p>
      )}
    </Field>
  );
}

function useDraft(chatId: string): { draft?: PresetPreview; failure?: string } {
  const [known, setKnown] = useState<ReturnType<typeof useDraft>>({});
  useEffect(() => {
    rpc.request('presets/draft', { chatId }).then(
      (draft) => setKnown({ draft }),
      (error: unknown) => setKnown({ failure: messageOf(error) }),
    );
  }, [chatId]);
  return known;
}
