import { useEffect, useState, type MouseEvent, type ReactNode } from 'react';
import type { ToolUsageTip } from '../../../shared/tool-usage';
import { Icon } from '../../components/icon';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ChatProps } from '../../shell/slots';
import { useReportActions } from './report-actions';
import './tool-usage.css';

/** Shown between turns. It neither takes the focus nor speaks. */
export function Tip({ chatId }: ChatProps): ReactNode {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const tip = useTip(chatId, !dismissed.includes(chatId));
  if (!tip) return null;

  const dismiss = ({ currentTarget }: MouseEvent) => {
    currentTarget.closest('.composer')?.querySelector('textarea')?.focus();
    setDismissed([...dismissed, chatId]);
    rpc.request('tool-usage/dismiss', { chatId, topics: tip.topics }).catch(reportProblem);
  };
  return <TipCard tip={tip} dismiss={dismiss} />;
}

function TipCard({ tip, dismiss }: { tip: ToolUsageTip; dismiss(event: MouseEvent): void }): ReactNode {
  const { inspect, copy, copied, problem } = useReportActions(tip.report);
  return (
    <section className="tool-usage-tip" aria-label="Tip">
      <Icon name="lightbulb" />
      <div>
        <p>{copied ?? tip.text}</p>
        <div className="tool-usage-links">
          <LinkButton onClick={inspect}>Inspect evidence</LinkButton>
          <LinkButton onClick={copy}>Copy for new chat</LinkButton>
          <LinkButton onClick={dismiss}>Dismiss</LinkButton>
        </div>
        {problem && <Note kind="error">{problem}</Note>}
      </div>
    </section>
  );
}

/** The host is asked only while the chat is idle, and only once this page has seen one of its calls fail. */
function useTip(chatId: string, isWanted: boolean): ToolUsageTip | undefined {
  const [troubled, setTroubled] = useState<string[]>([]);
  const [answer, setAnswer] = useState<{ chatId: string; tip?: ToolUsageTip }>();
  const idleChat = useChat(({ chat }) => (chat?.activity.kind === 'idle' ? chat : undefined));
  // It changes with any setting, so that turning tips off takes this one away.
  const environment = useChat((state) => state.environment);
  const asks = isWanted && idleChat !== undefined && troubled.includes(chatId);
  if (!asks && answer) setAnswer(undefined);

  useEffect(
    () =>
      rpc.on('chat/rows', ({ chatId: id, changes }) => {
        if (changes.some((each) => each.op === 'set' && each.row.kind === 'tool' && each.row.state === 'failed'))
          setTroubled((ids) => (ids.includes(id) ? ids : [...ids, id]));
      }),
    [],
  );

  useEffect(() => {
    if (!asks) return undefined;
    let isCurrent = true;
    // Nobody asked for a tip, so a failure only means that there is none.
    void rpc
      .request('tool-usage/tip', { chatId })
      .catch(() => undefined)
      .then((tip) => isCurrent && setAnswer({ chatId, tip }));
    return () => void (isCurrent = false);
  }, [asks, chatId, idleChat, environment]);

  return asks && answer?.chatId === chatId ? answer.tip : undefined;
}
