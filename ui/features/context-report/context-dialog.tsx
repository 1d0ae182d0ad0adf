import { useEffect, useId, useState, type ReactNode } from 'react';
import { exactCount } from '../../../shared/amounts';
import type { ContextReport, PartKind } from '../../../shared/contract/context';
import { messageOf } from '../../../shared/errors';
import { Dialog } from '../../components/dialog';
import { Note } from '../../components/note';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import { TokenTable, type TableLine } from './token-table';
import './context.css';

const PARTS: Record<PartKind, string> = {
  system: 'System prompt',
  tools: 'Tools',
  rules: 'Rules',
  attachment: 'Attachments',
  memory: 'Memory',
  summary: 'Summary',
  messages: 'Messages',
  results: 'Tool calls and results',
  references: 'References to results',
  other: 'Other context',
};

export function ContextDialog({ chatId, close }: DialogProps): ReactNode {
  const [{ report, problem }, setState] = useState<{ report?: ContextReport; problem?: string }>({});
  const summaryId = useId();
  useEffect(() => {
    rpc.request('context/report', { chatId }).then(
      (loaded) => setState({ report: loaded }),
      (error: unknown) => setState({ problem: messageOf(error) }),
    );
  }, [chatId]);

  return (
    <Dialog title="Context" close={close}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <section className="dialog-content context-report" aria-labelledby={summaryId} tabIndex={0} data-initial-focus>
        <p id={summaryId} role="status">
          {report ? summarize(report) : !problem && 'Counting…'}
        </p>
        {problem && <Note kind="error">{problem}</Note>}
        {report && <Report report={report} />}
      </section>
    </Dialog>
  );
}

function heldBy({ parts }: ContextReport): number {
  return parts.reduce((sum, { tokens }) => sum + tokens, 0);
}

function summarize(report: ContextReport): string {
  const { isPreview, window } = report;
  const held = heldBy(report);
  const start = `${isPreview ? 'The next request starts with' : 'The last request held'} ≈${exactCount(held)} tokens`;
  if (!window) return `${start}. The model’s limit is unknown.`;
  return `${start}, ${Math.round((held / window) * 100) || 'under 1'}% of the window of ${exactCount(window)}.`;
}

function Report({ report }: { report: ContextReport }): ReactNode {
  const { parts, addedSince, reserve, window, leftOut } = report;
  const room = window && window - (reserve ?? 0) - heldBy(report) - addedSince;
  const lines: TableLine[] = [
    ...Object.entries(PARTS).flatMap(([kind, name]) => {
      const part = parts.find((each) => each.kind === kind);
      return part ? { ...part, name, swatch: kind } : [];
    }),
    ...(addedSince > 0 ? [{ name: 'Added since', tokens: addedSince, swatch: 'added' }] : []),
    ...(room !== undefined && room >= 0 ? [{ name: 'Free', tokens: room, swatch: 'free' }] : []),
    ...(window && reserve
      ? [{ name: 'Reserved for the reply', tokens: reserve, isExact: true, swatch: 'reserve' }]
      : []),
  ];
  return (
    <>
      <div className="context-bar" aria-hidden="true">
        {lines.map(({ name, tokens, swatch }) => (
          <span key={name} className={`context-swatch-${swatch}`} style={{ flexGrow: tokens }} title={name} />
        ))}
      </div>
      {room !== undefined && room < 0 && (
        <Note kind="warning">This is ≈{exactCount(-room)} tokens more than fits beside the reserve for the reply.</Note>
      )}
      <TokenTable heading="In the window" lines={lines} />
      {leftOut.length > 0 ? <TokenTable heading="Left out" lines={leftOut} /> : <p>Nothing was left out.</p>}
    </>
  );
}
