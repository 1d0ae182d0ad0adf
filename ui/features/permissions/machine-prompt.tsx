import { useId, type MouseEvent, type ReactNode } from 'react';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import type { DialogProps } from '../../shell/slots';
import { chooseScope } from './state';

export function MachinePrompt({ chatId, close }: DialogProps): ReactNode {
  const warningId = useId();

  function confirm({ detail }: MouseEvent): void {
    // The second half of the double click that opened this is no answer.
    if (detail > 1) return;
    close();
    chooseScope(chatId, { kind: 'machine' });
  }

  return (
    <Dialog title="Let this chat read the whole machine?" className="prompt" warningId={warningId} close={close}>
      <div className="dialog-content">
        <p id={warningId}>
          The agent may ask to read any file or folder that your account can read. You approve each read, even in Auto,
          and what it finds goes to the model’s server. It cannot change anything outside the workspace.
        </p>
        <div className="dialog-buttons">
          <Button data-initial-focus onClick={close}>
            Cancel
          </Button>
          <Button secondary onClick={confirm}>
            Allow reading
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
