import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { ConfigurationRow, ConfigurationSection, Place } from '../../../shared/contract/configuration';
import { messageOf } from '../../../shared/errors';
import { Dialog } from '../../components/dialog';
import { Icon } from '../../components/icon';
import { pressedKey } from '../../components/keys';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './configuration.css';

const SOURCES: Record<NonNullable<ConfigurationRow['source']>, string> = {
  chat: 'Chat selection',
  preset: 'Preset',
  profile: 'Profile',
  'built-in': 'Built-in profile',
  server: 'Server',
  workspace: 'Workspace setting',
  user: 'User setting',
  default: 'Default',
  saved: 'Saved for this workspace',
  trust: 'Restricted Mode',
  'workspace-skill': 'Workspace',
  'bundle-skill': 'Installed bundle',
  'extension-skill': 'Extension',
};

export function ConfigurationDialog({ chatId, close }: DialogProps): ReactNode {
  const [{ sections, failure }, setKnown] = useState<{ sections?: ConfigurationSection[]; failure?: string }>({});
  const content = useRef<HTMLDivElement>(null);
  const work = useWork();

  useEffect(() => {
    rpc.request('configuration/inspect', { chatId }).then(
      (loaded) => setKnown({ sections: loaded }),
      (error: unknown) => setKnown({ failure: messageOf(error) }),
    );
  }, [chatId]);
  useEffect(() => {
    if (sections && document.hasFocus()) content.current?.querySelector('button')?.focus();
  }, [sections]);

  // The dialog closes, since what it shows is about to be changed.
  function open(place: Place): void {
    if ('dialog' in place) return openDialog(place.dialog);
    work.start(async () => {
      if ('skill' in place) await rpc.request('skills/open', { name: place.skill });
      else await rpc.request('configuration/open-setting', place);
      close();
    });
  }

  const problem = failure ?? work.problem;
  return (
    <Dialog title="Active configuration" className="configuration" close={close}>
      {problem && <Note kind="error">{problem}</Note>}
      <div ref={content} className="dialog-content">
        {!sections && !failure && <p role="status">Loading…</p>}
        {sections?.map(({ title, rows }) => (
          <div key={title}>
            <h3>{title}</h3>
            <ul aria-label={title}>
              {rows.map((row, index) => (
                <li key={index}>
                  <Row row={row} open={open} />
                </li>
              ))}
            </ul>
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function Row({ row, open }: { row: ConfigurationRow; open(place: Place): void }): ReactNode {
  const { name, value, source, notes, problem, place } = row;
  // The spaces part the words of the accessible name.
  return (
    <button
      type="button"
      className="configuration-row"
      title={hintFor(place)}
      onClick={() => open(place)}
      onKeyDown={move}
    >
      <span className="configuration-name">{name}</span> <span className="configuration-value">{value}</span>{' '}
      {source && <span className="configuration-source">{SOURCES[source]}</span>}{' '}
      {problem && (
        <span className="configuration-problem">
          <Icon name="warning" /> {problem}{' '}
        </span>
      )}
      {notes.map((note) => (
        <span key={note} className="configuration-note">
          {note}{' '}
        </span>
      ))}
    </button>
  );
}

function hintFor(place: Place): string {
  if ('setting' in place) return `Open the setting outrigger.${place.setting}`;
  return 'skill' in place ? `Open the file of the skill ${place.skill}` : 'Open where this is chosen';
}

function move(event: KeyboardEvent<HTMLElement>): void {
  const rows = [...event.currentTarget.closest('dialog')!.querySelectorAll<HTMLElement>('.configuration-row')];
  const index = rows.indexOf(event.currentTarget);
  const places: Record<string, number> = { ArrowUp: index - 1, ArrowDown: index + 1, Home: 0, End: rows.length - 1 };
  const next = rows[places[pressedKey(event) ?? ''] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
