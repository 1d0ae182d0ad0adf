import { useState, type ReactNode } from 'react';
import { Dialog } from './dialog';
import { DialogButtons } from './dialog-buttons';
import './fields.css';
import { selectIfStill } from './focus';
import { pressedKey } from './keys';
import { Note } from './note';
import { useWork } from './use-work';

interface RenamePromptProps {
  title: string;
  name: string;
  act(name: string): Promise<unknown>;
  close(): void;
}

export function RenamePrompt({ title, name: oldName, act, close }: RenamePromptProps): ReactNode {
  const [name, setName] = useState(oldName);
  const work = useWork();
  const rename = () => work.start(() => act(name), 'Renamed.');
  return (
    <Dialog title={title} className="prompt" close={close}>
      <div className="dialog-content">
        <input
          className="text-input"
          aria-label="Name"
          data-initial-focus
          value={name}
          onFocus={(event) => selectIfStill(oldName, event)}
          onChange={(event) => setName(event.target.value)}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && rename()}
        />
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <DialogButtons verb="Rename" disabled={work.isPending} act={rename} close={close} />
      </div>
    </Dialog>
  );
}
