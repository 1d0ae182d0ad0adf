import { useMemo, useState, type ReactNode } from 'react';
import type { ReplyRow } from '../../../shared/rows';
import { Icon } from '../../components/icon';
import { insideEnvelope } from '../../components/markdown-envelope';
import type { RowProps } from '../../shell/slots';
import { useExpanded } from '../view';
import { ReplyActions } from './message-actions';
import { textIdOf } from './message-text';
import { NestedMarkdown } from './nested-markdown';
import { Omission } from './omission';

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
      {row.reasoning && <Reasoning index={index} row={row} isLive={isStreaming && !hasAnswer} />}
      {hasAnswer && <Answer index={index} row={row} />}
      <Omission index={index} count={row.omitted} />
      {ending && (
        <p className="quiet-line">
          <Icon name={ending.icon} />
          {ending.text}
        </p>
      )}
      {(hasAnswer || ending) && (
        <div className="row-actions">{!isStreaming && <ReplyActions index={index} row={row} />}</div>
      )}
    </>
  );
}

function Answer({ index, row: { answer, state, omitted } }: { index: number; row: ReplyRow }): ReactNode {
  const isWhole = state === 'complete' && !omitted;
  const inside = useMemo(() => (isWhole ? insideEnvelope(answer) : undefined), [isWhole, answer]);
  // The user may have asked for a Markdown file, and want its block's Copy, Insert and Apply.
  const [showsSource, setShowsSource] = useState(false);
  return (
    <>
      <div id={textIdOf(index)} className="reply-answer" data-findable>
        <NestedMarkdown
          text={showsSource ? answer : (inside ?? answer)}
          isStreaming={state === 'streaming'}
          offersApply={isWhole}
        />
      </div>
      {inside && (
        <button type="button" className="quiet-line" onClick={() => setShowsSource(!showsSource)}>
          <Icon name={showsSource ? 'preview' : 'code'} />
          {showsSource ? 'Show formatted' : 'Show as code'}
        </button>
      )}
    </>
  );
}

function Reasoning({ index, row, isLive }: { index: number; row: ReplyRow; isLive: boolean }): ReactNode {
  const [isOpen, toggle] = useExpanded(index, isLive);
  return (
    <div className="reasoning">
      <button type="button" className="quiet-line" aria-expanded={isOpen} onClick={toggle}>
        <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
        {isLive ? 'Reasoning…' : 'Reasoning'}
      </button>
      {isOpen && (
        <div className="row-inset">
          <NestedMarkdown text={row.reasoning} isStreaming={isLive} />
          <Omission index={index} count={row.omittedReasoning} isReasoning />
        </div>
      )}
    </div>
  );
}
