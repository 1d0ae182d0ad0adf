import type { ReactNode } from 'react';
import type { ReplyRow } from '../../../shared/rows';
import { Icon } from '../../components/icon';
import type { RowProps } from '../../shell/slots';
import { CopyButton } from '../copy-button';
import { Markdown } from '../markdown/markdown';
import { useExpanded } from '../view';

const endings: Partial<Record<ReplyRow['state'], { icon: string; text: string }>> = {
  stopped: { icon: 'debug-stop', text: 'Stopped' },
  'cut-off': { icon: 'warning', text: 'Cut off' },
  failed: { icon: 'error', text: 'Interrupted by an error' },
};

export function Reply({ index, row }: RowProps<ReplyRow>): ReactNode {
  const isStreaming = row.state === 'streaming';
  const hasAnswer = /\S/.test(row.answer);
  const ending = endings[row.state];
  return (
    <>
      {row.reasoning && <Reasoning index={index} text={row.reasoning} isLive={isStreaming && !hasAnswer} />}
      {hasAnswer && <Markdown text={row.answer} isStreaming={isStreaming} />}
      {ending && (
        <p className="quiet-line">
          <Icon name={ending.icon} />
          {ending.text}
        </p>
      )}
      {hasAnswer && !isStreaming && (
        <div className="reply-actions">
          <CopyButton label="Copy message" text={row.answer} />
        </div>
      )}
    </>
  );
}

function Reasoning({ index, text, isLive }: { index: number; text: string; isLive: boolean }): ReactNode {
  const [isOpen, toggle] = useExpanded(index, isLive);
  return (
    <div className="reasoning">
      <button type="button" className="quiet-line" aria-expanded={isOpen} onClick={toggle}>
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        {isLive ? 'Reasoning…' : 'Reasoning'}
      </button>
      {isOpen && (
        <div className="row-inset">
          <Markdown text={text} isStreaming={isLive} />
        </div>
      )}
    </div>
  );
}
