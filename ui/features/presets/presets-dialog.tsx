import { useEffect, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { ListedPreset } from '../../../shared/contract/presets';
import { Button } from '../../components/button';
import { Confirmation } from '../../components/confirmation';
import { Dialog } from '../../components/dialog';
import { StoredProblem } from '../../components/stored-problem';
import { Note } from '../../components/note';
import { RenamePrompt } from '../../components/rename-prompt';
import { useWork } from '../../components/use-work';
import { useChat } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { ApplyPrompt } from './apply-prompt';
import { clearShownChat } from './clear';
import { PresetRow, type Action } from './preset-row';
import './presets.css';
import { usePresets } from './use-presets';

export function PresetsDialog({ chatId, close }: DialogProps): ReactNode {
  const { list, failure, reload } = usePresets();
  const applied = useChat(({ chat }) => chat?.selection.preset?.name);
  const [task, setTask] = useState<{ action: Action; preset: ListedPreset }>();
  const work = useWork();
  const content = useRef<HTMLDivElement>(null);
  const isLoaded = list !== undefined;

  const focusFirst = () => content.current?.querySelector<HTMLElement>('.preset-choice, vscode-button')?.focus();
  useEffect(() => {
    if (isLoaded && document.hasFocus()) focusFirst();
  }, [isLoaded]);
  // The control that had the focus, or was to get it back, may have gone.
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body) focusFirst();
  });

  // At once, so that what is announced next goes to the live region that stays.
  const endTask = () => flushSync(() => setTask(undefined));
  const change = (request: Promise<unknown>) => request.finally(reload).then(endTask);

  function begin(action: Action, preset: ListedPreset): void {
    work.dismiss();
    if (action !== 'duplicate') return setTask({ action, preset });
    work.start(() => change(rpc.request('presets/duplicate', { id: preset.id })), `Duplicated ${preset.setup.name}.`);
  }

  async function apply({ id, setup }: ListedPreset): Promise<void> {
    await change(rpc.request('presets/apply', { chatId, id, previewed: setup }));
    flushSync(close);
  }

  // As it was last listed, so that a refused Apply shows what has changed.
  const preset = task && (list?.presets.find(({ id }) => id === task.preset.id) ?? task.preset);
  return (
    <>
      <Dialog title="Workflow presets" className="presets" close={close}>
        <div ref={content} className="dialog-content">
          {failure && <Note kind="error">{failure}</Note>}
          {list?.problem && (
            <StoredProblem
              problem={list.problem}
              startOver={() => work.start(() => change(rpc.request('presets/reset', {})), 'Started over.')}
            />
          )}
          {list && !list.problem && list.presets.length === 0 && (
            <p className="field-hint">
              There are no presets. One keeps a model, its reasoning, a skill and your guidance, for any chat in this
              workspace.
            </p>
          )}
          {list && list.presets.length > 0 && (
            <ul aria-label="Presets">
              {list.presets.map((each) => (
                <PresetRow key={each.id} preset={each} begin={(action) => begin(action, each)} />
              ))}
            </ul>
          )}
          {applied !== undefined && <Note kind="info">This chat uses {applied}, as it was when it was applied.</Note>}
          {work.problem && <Note kind="error">{work.problem}</Note>}
          <div className="dialog-buttons">
            {applied !== undefined && (
              <Button secondary onClick={() => work.start(clearShownChat)}>
                Clear overrides
              </Button>
            )}
            <Button secondary={Boolean(list?.presets.length)} onClick={() => openDialog('save-preset')}>
              Save as preset…
            </Button>
          </div>
        </div>
      </Dialog>
      {preset && task.action === 'apply' && <ApplyPrompt preset={preset} act={() => apply(preset)} close={endTask} />}
      {preset && task.action === 'rename' && (
        <RenamePrompt
          title="Rename preset"
          name={preset.setup.name}
          act={(name) => change(rpc.request('presets/rename', { id: preset.id, name }))}
          close={endTask}
        />
      )}
      {preset && task.action === 'delete' && (
        <Confirmation
          title="Delete preset?"
          verb="Delete"
          news={`Deleted ${preset.setup.name}.`}
          act={() => change(rpc.request('presets/delete', { id: preset.id }))}
          close={endTask}
        >
          <strong>{preset.setup.name}</strong> will be deleted for good. Chats that applied it keep their copy.
        </Confirmation>
      )}
    </>
  );
}
