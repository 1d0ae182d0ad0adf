import { useState, type ReactNode } from 'react';
import type { Library } from '../../../shared/ollama';
import { Button } from '../../components/button';
import { Icon } from '../../components/icon';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';

interface ModelItemProps extends Pick<Library, 'inChat' | 'byDefault'> {
  chatId: string;
  server: string;
  name: string;
  /** In place of its name. */
  label?: string;
  summary: string;
  canChat: boolean;
  onDelete?(): void;
  /** Closes the whole view. */
  close(): void;
  /** Its details. */
  children: ReactNode;
}

export function ModelItem(props: ModelItemProps): ReactNode {
  const { chatId, server, name, label = name, summary, canChat, onDelete, close, children } = props;
  const [isOpen, setOpen] = useState(false);
  const work = useWork();
  const isDefault = props.byDefault === name;

  async function chooseForChat(): Promise<void> {
    await rpc.request('ollama/choose', { server, model: name, chatId });
    close();
  }

  function makeDefault(): void {
    work.start(() => rpc.request('ollama/choose', { server, model: name }), `${label} is the default.`);
  }

  return (
    <li>
      <button type="button" className="ollama-model" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        <span className="ollama-title">
          <span className="ollama-name">{label}</span>{' '}
          {props.inChat === name && <span className="ollama-badge">this chat</span>}{' '}
          {isDefault && <span className="ollama-badge">default</span>}
        </span>{' '}
        <span className="ollama-quiet">{summary}</span>
      </button>
      {isOpen && (
        <div className="ollama-details" role="group" aria-label={label}>
          {children}
          {work.problem && <Note kind="error">{work.problem}</Note>}
          <div className="button-row">
            {canChat && (
              <>
                <Button disabled={work.isPending} onClick={() => work.start(chooseForChat, `Model: ${label}`)}>
                  Use in this chat
                </Button>
                <Button secondary disabled={work.isPending || isDefault} onClick={makeDefault}>
                  Set as default
                </Button>
              </>
            )}
            {onDelete && (
              <Button secondary onClick={onDelete}>
                Delete…
              </Button>
            )}
          </div>
        </div>
      )}
    </li>
  );
}
