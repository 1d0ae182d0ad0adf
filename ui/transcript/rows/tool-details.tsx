import { useEffect, useState, type ReactNode } from 'react';
import { messageOf } from '../../../shared/errors';
import type { ToolDetails as Details, ToolRow } from '../../../shared/rows';
import { LinkButton } from '../../components/link-button';
import { Output } from '../../components/output';
import { rpc } from '../../shell/rpc';
import type { RowProps } from '../../shell/slots';

export function ToolDetails({ isFolded, ...props }: RowProps<ToolRow> & { isFolded?: boolean }): ReactNode {
  const [isShown, setShown] = useState(false);
  if (!isFolded) return <RawCall {...props} />;
  return (
    <>
      <LinkButton aria-expanded={isShown} onClick={() => setShown(!isShown)}>
        Raw input and result
      </LinkButton>
      {isShown && <RawCall {...props} />}
    </>
  );
}

function RawCall({ chatId, index, row: { tool, state, summary } }: RowProps<ToolRow>): ReactNode {
  const [loaded, setLoaded] = useState<Details | { problem: string }>();

  // A new `state` can bring a result, so it asks again.
  useEffect(() => {
    let isWanted = true;
    void rpc
      .request('chat/tool-details', { chatId, row: index })
      .catch((error: unknown) => ({ problem: messageOf(error) }))
      .then((answer) => isWanted && setLoaded(answer));
    return () => void (isWanted = false);
  }, [chatId, index, state]);

  if (!loaded) return <p className="quiet-line">Loading…</p>;
  if ('problem' in loaded) return <p className="quiet-line">The details could not be loaded. {loaded.problem}</p>;
  const { result } = loaded;
  // An error shows once: in the heading if that has all of it, and otherwise here.
  const error = state === 'failed' ? summary : undefined;
  return (
    <>
      <Section title={`Input to ${tool}`} text={loaded.arguments} />
      {result !== undefined && result.trim() !== error && (
        <Section
          title="Result"
          text={result}
          className={error && beginsWith(result, error) ? 'tool-whole-error' : ''}
        />
      )}
    </>
  );
}

/** A summary is one line, which may end early. */
function beginsWith(result: string, summary: string): boolean {
  return result.trim().replace(/\s+/g, ' ').startsWith(summary.replace(/…$/, ''));
}

function Section({ title, text, className = '' }: { title: string; text: string; className?: string }): ReactNode {
  return (
    <div className={`tool-section ${className}`}>
      <p>{title}</p>
      <Output label={title} text={text} />
    </div>
  );
}
