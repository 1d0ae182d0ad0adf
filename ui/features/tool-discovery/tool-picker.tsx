import { useEffect, useState, type ReactNode } from 'react';
import type { RunnableTool } from '../../../shared/contract/discovery';
import { messageOf } from '../../../shared/errors';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import { returnToDraft } from '../../shell/draft-store';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';

/** Writes a `/tool` command into the message box, for the user to fill in and send. */
export function ToolPicker({ chatId, close }: DialogProps): ReactNode {
  const [{ tools, problem }, setLoaded] = useState<{ tools?: RunnableTool[]; problem?: string }>({});
  useEffect(() => {
    rpc.request('tools/runnable', { chatId }).then(
      (loaded) => setLoaded({ tools: loaded }),
      (error: unknown) => setLoaded({ problem: messageOf(error) }),
    );
  }, [chatId]);

  const items = (tools ?? []).map(({ name, description, blanks }): PickItem => {
    const groupEnd = name.lastIndexOf('/');
    return {
      id: name,
      label: name.slice(groupEnd + 1),
      description,
      group: name.slice(0, groupEnd),
      keywords: `${name} ${description}`,
      pick: () => returnToDraft(chatId, { text: `/tool ${name} ${blanks}` }),
    };
  });
  return (
    <QuickPick title="Run a tool" filterLabel="Filter tools" items={items} close={close}>
      {!tools && <p>{problem ?? 'Looking for tools…'}</p>}
      {tools?.length === 0 && <p>No tool can run here. Send /tools all to see why.</p>}
    </QuickPick>
  );
}
