import { createContext, use, type Context, type CSSProperties, type ReactNode } from 'react';
import { RevealedText } from '../../components/revealed-text';
import type { Token } from '../../components/highlight/protocol';
import { useCodeLines, type CodeLine } from '../../components/highlight/use-code-lines';
import { GrowingList } from './growing-list';

/** A finished text shows all its code at once, so that its height is final when it counts as formatted. */
export const IsFinished: Context<boolean> = createContext(false);

export function CodeLines({ code, language }: { code: string; language: string }): ReactNode {
  return (
    <code>
      <GrowingList items={useCodeLines(code, language, use(IsFinished))} draw={drawLine} wrap={wrapLines} />
    </code>
  );
}

/** The browser skips the chunks that are off screen, and would keep the height that they had when last seen. */
function wrapLines(lines: ReactNode[], start: number): ReactNode {
  return (
    <span className="code-chunk" style={{ minHeight: `${lines.length}lh`, '--lines-before': start } as CSSProperties}>
      {lines}
    </span>
  );
}

function drawLine(line: CodeLine): ReactNode {
  return (
    <span className="code-line">
      {typeof line === 'string' ? <RevealedText text={line} /> : line.map(drawToken)}
      {'\n'}
    </span>
  );
}

function drawToken({ text, ...style }: Token, position: number): ReactNode {
  return Object.keys(style).length === 0 ? (
    <RevealedText key={position} text={text} />
  ) : (
    <span key={position} style={style satisfies CSSProperties}>
      <RevealedText text={text} />
    </span>
  );
}
