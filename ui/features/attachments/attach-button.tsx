import { useEffect, type ReactNode } from 'react';
import { IconButton } from '../../components/icon-button';
import { openDialog } from '../../shell/dialogs';
import './attachments.css';
import { acceptTransfers } from './transfers';

export function AttachButton(): ReactNode {
  useEffect(() => acceptTransfers(), []);
  return (
    <IconButton
      icon="add"
      label="Attach"
      title="Attach files, images and more (@)"
      aria-haspopup="dialog"
      onClick={() => openDialog('attach')}
    />
  );
}
