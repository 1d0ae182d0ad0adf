import { useId, type ReactNode } from 'react';
import { isRunning } from '../../../shared/chats';
import type { ListedPreset } from '../../../shared/contract/presets';
import { Dialog } from '../../components/dialog';
import { DialogButtons } from '../../components/dialog-buttons';
import '../../components/fields.css';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { useChat } from '../../shell/chat-store';
import { Preview } from './preview';

interface ApplyPromptProps {
  preset: ListedPreset;
  act(): Promise<void>;
  close(): void;
}

export function ApplyPrompt({ preset, act, close }: ApplyPromptProps): ReactNode {
  const { name } = preset.setup;
  const isWorking = useChat(({ chat }) => chat !== undefined && isRunning(chat.activity));
  const isBroken = preset.problems.length > 0;
  const work = useWork();
  const previewId = useId();
  return (
    <Dialog title={name} className="presets" warningId={previewId} close={close}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <section id={previewId} className="dialog-content" aria-label="Preview" tabIndex={0}>
        <Preview preview={preset} withTexts />
        {isBroken && (
          <p className="field-hint">Restore what it refers to, or set a chat up anew and save it under this name.</p>
        )}
        {isWorking && <Note kind="info">A preset can be applied once the agent has finished or is stopped.</Note>}
      </section>
      <div className="dialog-footer">
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <DialogButtons
          verb="Apply"
          takesFocus
          disabled={isBroken || isWorking || work.isPending}
          act={() => work.start(act, `Applied ${name}.`)}
          close={close}
        />
      </div>
    </Dialog>
  );
}
