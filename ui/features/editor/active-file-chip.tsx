import { useEffect, type ReactNode } from 'react';
import { keyOf } from '../../../shared/drafts';
import { labelOf } from '../../components/attachment-label';
import '../../components/file-chip.css';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';
import { useChat } from '../../shell/chat-store';
import { changeDraft, useDraft } from '../../shell/draft-store';
import { useActiveFile, watchActiveFile, withinScope } from './active-file';

export function ActiveFileChip(): ReactNode {
  const scope = useChat((state) => state.chat?.selection.scope);
  const attachment = useActiveFile((state) => withinScope(state.attachment, scope));
  const dismissedUri = useDraft((state) => state.draft.dismissedEditor);
  const chosen = useDraft((state) => state.draft.attachments);
  const uri = attachment?.uri;

  useEffect(() => watchActiveFile(), []);
  useEffect(() => {
    if (uri && dismissedUri && uri !== dismissedUri) changeDraft({ dismissedEditor: undefined });
  }, [uri, dismissedUri]);

  if (!attachment || chosen?.some((each) => keyOf(each) === keyOf(attachment))) return null;
  const removed = uri === dismissedUri;
  const { name, range: lines } = labelOf(attachment);
  return (
    <span
      className={`file-chip${removed ? ' file-chip-removed' : ''}`}
      title={`${attachment.path}${lines} ${removed ? 'is left out of' : 'goes along with'} your message`}
    >
      <Icon name={attachment.lines ? 'selection' : 'file'} />
      <span className="file-chip-name">{name}</span>
      {lines && <span className="file-chip-lines">{lines}</span>}
      <IconButton
        icon={removed ? 'add' : 'close'}
        label={`${removed ? 'Attach' : 'Remove'} ${name}${lines}`}
        onClick={() => changeDraft({ dismissedEditor: removed ? undefined : uri })}
      />
    </span>
  );
}
