import type { ReactNode } from 'react';
import { counted } from '../../../../shared/amounts';
import { Icon } from '../../../components/icon';
import { openDialog } from '../../../shell/dialogs';
import type { ChatProps } from '../../../shell/slots';
import './terminal-drawer.css';
import { useCommands } from './use-commands';

export function TerminalButton({ chatId }: ChatProps): ReactNode {
  const { commands = [] } = useCommands(chatId);
  if (commands.length === 0) return null;
  const running = commands.filter(({ state }) => state !== 'ended').length;
  const count = counted(commands.length, 'command');
  const label = running > 0 ? `Terminal: ${count}, ${running} running` : `Terminal: ${count}`;
  return (
    <button
      type="button"
      className={`icon-button terminal-button ${running > 0 ? 'terminal-button-busy' : ''}`}
      aria-label={label}
      aria-haspopup="dialog"
      title={label}
      onClick={() => openDialog('terminal')}
    >
      <Icon name="terminal" />
      <span className="toolbar-count">{commands.length}</span>
    </button>
  );
}
