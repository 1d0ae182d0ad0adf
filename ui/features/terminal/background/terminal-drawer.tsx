import { useRef, useState, type ReactNode } from 'react';
import type { ListedCommand } from '../../../../shared/contract/processes';
import { Dialog } from '../../../components/dialog';
import { Note } from '../../../components/note';
import { useWork, type Work } from '../../../components/use-work';
import type { DialogProps } from '../../../shell/slots';
import { CommandEntry } from './command-entry';
import './terminal-drawer.css';
import { useCommands } from './use-commands';

export function TerminalDrawer({ chatId, close }: DialogProps): ReactNode {
  const { commands, listedAt = 0, problem } = useCommands(chatId);
  const work = useWork();
  const shownProblem = work.problem ?? problem;

  return (
    <Dialog title="Terminal" className="terminal-drawer" close={close}>
      {shownProblem && <Note kind="error">{shownProblem}</Note>}
      <div className="dialog-content" aria-busy={!commands && !problem}>
        {commands?.length === 0 && (
          <p className="terminal-remark">This chat has run no commands since the window opened.</p>
        )}
        {commands && commands.length > 0 && <Entries {...{ chatId, commands, listedAt, work }} />}
      </div>
    </Dialog>
  );
}

interface EntriesProps {
  chatId: string;
  commands: ListedCommand[];
  listedAt: number;
  work: Work;
}

/** Entries keep their order while the drawer is open, and new ones come in at the top. */
function Entries({ commands, ...rest }: EntriesProps): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const [order] = useState(() => commands.map(({ serial }) => serial));
  const sorted = commands.toSorted((a, b) => order.indexOf(a.serial) - order.indexOf(b.serial) || b.serial - a.serial);
  return (
    <ul ref={list} tabIndex={-1} aria-label="Commands">
      {sorted.map((command, position) => (
        <CommandEntry
          key={command.serial}
          {...rest}
          command={command}
          startsOpen={position === 0 || command.state !== 'ended'}
          heir={list}
        />
      ))}
    </ul>
  );
}
