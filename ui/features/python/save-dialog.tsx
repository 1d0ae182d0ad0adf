import { useId, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Confirmation } from '../../components/confirmation';
import { Dialog } from '../../components/dialog';
import { DialogButtons } from '../../components/dialog-buttons';
import '../../components/fields.css';
import { selectIfStill } from '../../components/focus';
import { pressedKey } from '../../components/keys';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { useSaving } from './saving';

export function SaveDialog({ chatId, close }: DialogProps): ReactNode {
  const { name, blob } = useSaving(({ file }) => file!);
  const [typed, setTyped] = useState(name);
  /** The path of the file that is in the way. */
  const [taken, setTaken] = useState<string>();
  const work = useWork();
  const fieldId = useId();

  async function write(path: string, overwrite: boolean): Promise<void> {
    const outcome = await rpc.request('python/saveArtifact', { chatId, blob, path, overwrite });
    if (outcome.status === 'exists') return setTaken(outcome.path);
    useSaving.setState({ savedTo: outcome.path });
    // One at a time, so that each hands the focus back, and before the news, which would go with a dialog's live region.
    flushSync(() => setTaken(undefined));
    flushSync(close);
    announce(`Saved to ${outcome.path}.`);
  }

  function save(): void {
    work.start(async () => {
      if (!typed.trim()) throw new Error('Enter a path in the workspace.');
      await write(typed, false);
    });
  }

  return (
    <>
      <Dialog title="Save to the workspace" className="prompt" close={close}>
        <div className="dialog-content">
          <div className="field">
            <label className="field-label" htmlFor={fieldId}>
              Path
            </label>
            <input
              id={fieldId}
              className="text-input"
              data-initial-focus
              spellCheck={false}
              value={typed}
              onFocus={(event) => selectIfStill(name, event)}
              onChange={(event) => setTyped(event.target.value)}
              onKeyDown={(event) => pressedKey(event) === 'Enter' && save()}
            />
          </div>
          {work.problem && <Note kind="error">{work.problem}</Note>}
          <DialogButtons verb="Save" disabled={work.isPending} act={save} close={close} />
        </div>
      </Dialog>
      {taken !== undefined && (
        <Confirmation
          title="Replace the file?"
          verb="Replace"
          act={() => write(taken, true)}
          close={() => setTaken(undefined)}
        >
          {taken} already exists. You can undo replacing it from Changes.
        </Confirmation>
      )}
    </>
  );
}
