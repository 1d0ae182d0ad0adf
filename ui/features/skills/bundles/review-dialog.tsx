import { useId, type ReactNode } from 'react';
import { abridge, type Bundle, type Replaced } from '../../../../shared/bundles';
import { Button } from '../../../components/button';
import { Dialog } from '../../../components/dialog';
import { Note } from '../../../components/note';
import { useWork } from '../../../components/use-work';
import { BundleFacts } from './bundle-facts';

interface ReviewProps {
  /** The button that goes ahead. */
  verb: string;
  bundle: Bundle;
  replaced?: Replaced;
  warning: string;
  act(): Promise<void>;
  close(): void;
}

/** Shows a bundle before it is installed, updated or uninstalled. Cancel has the focus. */
export function ReviewDialog({ verb, bundle, replaced, warning, act, close }: ReviewProps): ReactNode {
  const warningId = useId();
  const work = useWork();
  // Once begun, the change goes through or fails, and the user must see which.
  const cancel = () => work.isPending || close();
  return (
    <Dialog title={`${verb} ${(replaced ?? bundle).name}?`} warningId={warningId} close={cancel}>
      <div className="dialog-content">
        <BundleFacts bundle={abridge(bundle)} replaced={replaced} loadWhole={async () => bundle} />
      </div>
      <div className="dialog-footer">
        <div id={warningId}>
          <Note kind="warning">{warning}</Note>
        </div>
        {work.problem && <Note kind="error">{work.problem}</Note>}
        <div className="dialog-buttons">
          <Button secondary data-initial-focus disabled={work.isPending} onClick={close}>
            Cancel
          </Button>
          {/* The second half of the double click that opened this is no answer. */}
          <Button disabled={work.isPending} onClick={({ detail }) => detail < 2 && work.start(act)}>
            {verb}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
