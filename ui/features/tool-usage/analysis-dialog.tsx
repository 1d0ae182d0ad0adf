import { useEffect, useState, type ReactNode } from 'react';
import type { ChatSummary } from '../../../shared/chats';
import { messageOf } from '../../../shared/errors';
import { MOST_CHATS, type ToolUsageReport } from '../../../shared/tool-usage';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { Select } from '../../components/fields';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { ChatChooser } from './chat-chooser';
import { Findings } from './findings';
import './tool-usage.css';

type Scope = 'this' | 'chosen' | 'all';

const SCOPES: { value: Scope; label: string }[] = [
  { value: 'this', label: 'This chat' },
  { value: 'chosen', label: 'Chosen chats' },
  { value: 'all', label: 'All chats' },
];

export function AnalysisDialog({ chatId, close }: DialogProps): ReactNode {
  const [scope, setScope] = useState<Scope>('this');
  const [chats, setChats] = useState<ChatSummary[]>();
  const [problem, setProblem] = useState<string>();

  function choose(next: Scope): void {
    setScope(next);
    setProblem(undefined);
    if (next === 'this' || chats) return;
    rpc.request('chats/list', {}).then(setChats, (error) => setProblem(messageOf(error)));
  }

  return (
    <Dialog title="Tool usage" className="tool-usage-dialog" close={close}>
      <div className="tool-usage-scope">
        <Select label="Chats to analyze" options={SCOPES} value={scope} onChange={choose} data-initial-focus />
      </div>
      <div className="dialog-content">
        {problem && <Note kind="error">{problem}</Note>}
        {scope === 'this' && <Analysis chatIds={[chatId]} />}
        {scope !== 'this' && chats?.length === 0 && <p>This workspace has no saved chat.</p>}
        {scope === 'chosen' && !!chats?.length && <Chosen chats={chats} />}
        {scope === 'all' && !!chats?.length && <All chats={chats} />}
      </div>
    </Dialog>
  );
}

function All({ chats }: { chats: ChatSummary[] }): ReactNode {
  return (
    <>
      {chats.length > MOST_CHATS && (
        <Note kind="info">
          The {MOST_CHATS} newest of {chats.length} chats.
        </Note>
      )}
      <Analysis chatIds={chats.slice(0, MOST_CHATS).map(({ id }) => id)} />
    </>
  );
}

function Chosen({ chats }: { chats: ChatSummary[] }): ReactNode {
  const [chosen, setChosen] = useState<string[]>([]);
  const [analyzed, setAnalyzed] = useState<string[]>();
  return (
    <>
      <ChatChooser chats={chats} chosen={chosen} onChange={setChosen} />
      <div className="tool-usage-choice">
        <span className="tool-usage-quiet">
          {chosen.length} chosen{chosen.length === MOST_CHATS && ' (the limit)'}
        </span>
        <Button secondary disabled={chosen.length === 0} onClick={() => setAnalyzed(chosen)}>
          Analyze
        </Button>
      </div>
      {analyzed === chosen && <Analysis chatIds={analyzed} />}
    </>
  );
}

/** Reads the chats that it is first drawn with. */
function Analysis(props: { chatIds: string[] }): ReactNode {
  const [chatIds] = useState(props.chatIds);
  const [{ report, problem }, setOutcome] = useState<{ report?: ToolUsageReport; problem?: string }>({});

  useEffect(() => {
    let isCurrent = true;
    rpc.request('tool-usage/analyze', { chatIds }).then(
      (found) => {
        if (!isCurrent) return;
        setOutcome({ report: found });
        announce(`${found.scope} Observations: ${found.observations.length}.`);
      },
      (error) => setOutcome({ problem: messageOf(error) }),
    );
    return () => void (isCurrent = false);
  }, [chatIds]);

  if (problem) return <Note kind="error">{problem}</Note>;
  return report ? <Findings report={report} /> : <p className="tool-usage-quiet">Loading…</p>;
}
