import type { ReactNode } from 'react';
import { Dialog } from '../../components/dialog';
import { useChat } from '../../shell/chat-store';
import type { DialogProps } from '../../shell/slots';
import './help-dialog.css';
import { listKeys } from './help-keys';
import { spellCommand } from './slash-commands';

const paletteCommands = {
  'Open Last Reply as Text': 'Read the reply in an editor',
  'Export Transcript': 'Open the whole chat as Markdown',
  'Chat History': 'Search, rename and delete chats',
  'Show Commands and Keys': 'Open this list',
};

export function HelpDialog({ close }: DialogProps): ReactNode {
  const environment = useChat((state) => state.environment);
  return (
    <Dialog title="Commands and keys" close={close}>
      {/* As a document, it puts a screen reader into its reading mode. */}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it. */}
      <div className="dialog-content help" role="document" aria-label="Help" tabIndex={0} data-initial-focus>
        {Object.entries(listKeys(environment)).map(([place, keys]) => (
          <Section key={place} title={place}>
            {keys.map(([key, meaning]) => (
              <Entry key={key} term={<kbd>{key}</kbd>} meaning={meaning} />
            ))}
          </Section>
        ))}
        <Section title="Slash commands">
          {environment.slashCommands.map((command) => (
            <Entry key={command.name} term={<code>{spellCommand(command)}</code>} meaning={command.description} />
          ))}
        </Section>
        <Section title="In the Command Palette, under Outrigger">
          {Object.entries(paletteCommands).map(([name, meaning]) => (
            <Entry key={name} term={<strong>{name}</strong>} meaning={meaning} />
          ))}
        </Section>
      </div>
    </Dialog>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <>
      <h3>{title}</h3>
      <dl>{children}</dl>
    </>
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
