import type { MouseEvent, ReactNode, RefObject } from 'react';
import type { ChangedFile, RecordedChange, Staying } from '../../../shared/contract/changes';
import { dateAndTime } from '../../components/date-and-time';
import { useFocusHeir } from '../../components/focus';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';
import { RevealedText } from '../../components/revealed-text';
import { rpc } from '../../shell/rpc';
import type { Work } from '../../components/use-work';

const actions: Record<ChangedFile['action'], { icon: string; text?: string }> = {
  create: { icon: 'diff-added', text: 'new' },
  edit: { icon: 'diff-modified' },
  delete: { icon: 'diff-removed', text: 'deleted' },
  none: { icon: 'file', text: 'as it was' },
};

interface ItemProps {
  work: Work;
  /** Takes the focus when the item goes. */
  heir: RefObject<HTMLElement | null>;
}

export function FileItem({ chatId, file, work, heir }: ItemProps & { chatId: string; file: ChangedFile }): ReactNode {
  const ref = useFocusHeir<HTMLLIElement>(heir);
  const { uri, path, action, added, removed, obstacle } = file;
  const remark = [actions[action].text, obstacle].filter(Boolean).join(', ');
  const hasDiff = !obstacle && action !== 'none';

  async function openDiff(): Promise<void> {
    const proposal = await rpc.request('changes/file-diff', { chatId, uri });
    await rpc.request('editor/open-diff', { chatId, proposal, file: 0 });
  }

  return (
    <li ref={ref} className="change-item">
      <Icon name={actions[action].icon} />
      <span className="change-text">
        <RevealedText text={path} /> {remark && <span className="change-remark">{remark}</span>}
      </span>
      {hasDiff && (
        <span className="change-counts" role="img" aria-label={`${added} added, ${removed} removed`}>
          <span className="change-added">+{added}</span> <span className="change-removed">−{removed}</span>
        </span>
      )}
      <ItemAction icon="diff" verb="Open diff" subject={path} isOff={!hasDiff} run={() => work.start(openDiff)} />
      <ItemAction
        icon="discard"
        verb="Undo file"
        subject={path}
        isOff={action === 'none'}
        run={() => work.start(() => rpc.request('changes/undo-file', { chatId, uri }), `Undid the changes to ${path}.`)}
      />
    </li>
  );
}

export function UnrestorableItem({ path, reason }: Staying): ReactNode {
  return (
    <li className="change-item">
      <Icon name="warning" />
      <span className="change-text" tabIndex={-1}>
        <RevealedText text={path} /> <span className="change-remark">{reason}</span>
      </span>
    </li>
  );
}

export function RecordItem(props: ItemProps & { record: RecordedChange; removeBackup(): void }): ReactNode {
  const { record, work, heir, removeBackup } = props;
  const ref = useFocusHeir<HTMLLIElement>(heir);
  const { id, at, title, undone, hasBackup, isEmpty, action } = record;
  const state = undone && (undone === 'all' ? 'undone' : 'partly undone');
  const isRedo = action === 'redo';
  const run = () => rpc.request(isRedo ? 'changes/redo' : 'changes/undo', { id });
  return (
    <li ref={ref} className="change-item">
      <span className="change-text">
        <RevealedText text={title} />{' '}
        <span className="change-remark change-detail">
          {[dateAndTime(at), state, isEmpty ? 'nothing to restore' : !hasBackup && 'backup removed']
            .filter(Boolean)
            .join(' · ')}
        </span>
      </span>
      <ItemAction
        icon={isRedo ? 'redo' : 'discard'}
        verb={isRedo ? 'Redo' : 'Undo'}
        subject={title}
        isOff={!action}
        run={() => work.start(run, isRedo ? 'Redone.' : 'Undone.')}
      />
      <ItemAction icon="trash" verb="Remove backup" subject={title} isOff={!hasBackup} run={removeBackup} />
    </li>
  );
}

interface ItemActionProps {
  icon: string;
  verb: string;
  subject: string;
  /** It stays in place, so that it keeps the focus. */
  isOff: boolean;
  run(): void;
}

function ItemAction({ icon, verb, subject, isOff, run }: ItemActionProps): ReactNode {
  // The list moves after an undo, so the second half of a double click would land on another item.
  const onClick = ({ detail }: MouseEvent) => !isOff && detail < 2 && run();
  return (
    <IconButton
      icon={icon}
      label={`${verb}: ${subject}`}
      title={verb}
      aria-disabled={isOff || undefined}
      onClick={onClick}
    />
  );
}
