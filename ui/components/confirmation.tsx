import { useId, type ReactNode } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';
import { Note } from './note';
import { useWork } from './use-work';

interface ConfirmationProps {
  title: string;
  /** The button that goes ahead. */
  verb: string;
  act(): Promise<unknown>;
  /** Announced once `act` has succeeded. */
  news?: string;
  close(): void;
  /** What will be lost. */
  children: ReactNode;
}

/** Asks before something that cannot be undone. Cancel has the focus. */
export function Confirmation({ title, verb, act, news, close, children }: ConfirmationProps): ReactNode {
  const warningId = useId();
  const work = useWork();
  return (
    <Dialog title={title} className="prompt" warningId={warningId} close={close}>
      <div className="dialog-content">
        <p id={warningId}>{children}</p>
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <div className="dialog-buttons">
          <Button data-initial-focus onClick={close}>
            Cancel
          </Button>
          {/* The second half of the double click that opened this is no answer. */}
          <Button secondary disabled={work.isPending} onClick={({ detail }) => detail < 2 && work.start(act, news)}>
            {verb}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
