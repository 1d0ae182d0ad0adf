import { useEffect, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import type { CommandRuleList } from '../../../shared/contract/terminal';
import { messageOf } from '../../../shared/errors';
import { Dialog } from '../../components/dialog';
import { StoredProblem } from '../../components/stored-problem';
import '../../components/fields.css';
import { IconButton } from '../../components/icon-button';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { CommandText } from './command-text';
import './command.css';

type Rule = CommandRuleList['rules'][number];
type Loaded = Partial<CommandRuleList> & { failure?: string };

const load = (): Promise<Loaded> =>
  rpc.request('terminal/rules', {}).catch((error: unknown) => ({ failure: messageOf(error) }));

export function AllowedCommandsDialog({ close }: DialogProps): ReactNode {
  const [loaded, setLoaded] = useState<Loaded>();
  const work = useWork();
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => void load().then(setLoaded), []);
  if (!loaded) return null;
  const { rules, problem, failure } = loaded;

  function change({ detail }: MouseEvent, request: () => Promise<void>, news: string): void {
    // The next rule moves under the second half of a double click.
    if (detail > 1) return;
    content.current?.focus({ preventScroll: true });
    work.start(() => request().then(load).then(setLoaded), news);
  }

  return (
    <Dialog title="Allowed commands" className="allowed-commands" close={close}>
      <div ref={content} className="dialog-content" tabIndex={-1} data-initial-focus>
        {failure && <Note kind="info">{failure}</Note>}
        {work.problem && <Note kind="error">{work.problem}</Note>}
        {problem && (
          <StoredProblem
            problem={problem}
            startOver={(event) => change(event, () => rpc.request('terminal/reset-rules', {}), 'Started over.')}
          >
            None of them counts for now.
          </StoredProblem>
        )}
        {rules && !problem && (
          <p className="field-hint">
            {rules.length > 0
              ? 'These run without asking. Every part of a compound command must match.'
              : 'None yet. Add one with “Always allow in this folder” on a command’s card.'}
          </p>
        )}
        {rules && rules.length > 0 && (
          <ul>
            {rules.map((rule) => (
              <li key={JSON.stringify(rule)}>
                <div>
                  <code>
                    <CommandText text={rule.text} />
                  </code>
                  <p className="field-hint">{termsOf(rule)}</p>
                </div>
                <IconButton
                  icon="trash"
                  label={`Remove ${rule.text}: ${termsOf(rule)}`}
                  title="Remove"
                  onClick={(event) =>
                    change(event, () => rpc.request('terminal/remove-rule', rule), `Removed ${rule.text}.`)
                  }
                />
              </li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}

function termsOf({ match, path, sandbox }: Rule): string {
  const reach = match === 'exact' ? 'Exactly this' : 'With ordinary further arguments';
  return `${reach}, in ${path === '.' ? 'the workspace folder' : path}, ${sandbox === 'on' ? 'in the sandbox only' : 'even with no sandbox'}`;
}
