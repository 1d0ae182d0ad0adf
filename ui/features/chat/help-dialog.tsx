import type { ReactNode } from 'react';
import { Dialog } from '../../components/dialog';
import { sendKeyName } from '../../components/keys';
import { useChat } from '../../shell/chat-store';
import type { DialogProps } from '../../shell/slots';
import './help-dialog.css';
import { spellCommand } from './slash-commands';

export function HelpDialog({ close }: DialogProps): ReactNode {
  const environment = useChat((state) => state.environment);
  const { sendKey, slashCommands } = environment;
  const keys = [
    [sendKeyName(environment), 'Send the message'],
    [sendKey === 'enter' ? 'Shift+Enter' : 'Enter', 'Start a new line'],
    ['Escape', 'Stop the agent, or close what is open'],
    ['Up', 'Recall an earlier prompt'],
    ['Down', 'Go back towards your draft'],
    ['Tab', 'Insert the suggestion'],
  ];

  return (
    <Dialog title="Commands and keys" close={close}>
      <div className="dialog-content help">
        <h3>Commands</h3>
        <dl>
          {slashCommands.map((command) => (
            <Entry key={command.name} term={<code>{spellCommand(command)}</code>} meaning={command.description} />
          ))}
        </dl>
        <h3>In the message box</h3>
        <dl>
          {keys.map(([key, meaning]) => (
            <Entry key={key} term={<kbd>{key}</kbd>} meaning={meaning} />
          ))}
        </dl>
      </div>
    </Dialog>
  );
}

function Entry({ term, meaning }: { term: ReactNode; meaning: ReactNode }): ReactNode {
  return (
    <>
      <dt>{term}</dt>
      <dd>{meaning}</dd>
    </>
  );
}
