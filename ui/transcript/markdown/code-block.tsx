import { memo, type CSSProperties, type NamedExoticComponent, type ReactNode } from 'react';
import { IconButton } from '../../components/icon-button';
import { RevealedText } from '../../components/revealed-text';
import { CopyButton } from '../copy-button';
import { insertText } from '../editor-actions';
import type { Token } from '../highlight/protocol';
import { useCodeLines, type CodeLine } from '../highlight/use-code-lines';
import { GrowingList } from './growing-list';

interface CodeBlockProps {
  code: string;
  /** As the fence names it. */
  language: string;
}

export const CodeBlock: NamedExoticComponent<CodeBlockProps> = memo(function CodeBlock({ code, language }) {
  return (
    <div className="code-block">
      <div className="code-header">
        <span className="code-language">{language}</span>
        <CopyButton label="Copy" text={code} />
        <IconButton icon="insert" label="Insert" onClick={() => insertText(code)} />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it. */}
      <pre role="group" aria-label={`${language} code`.trim()} tabIndex={0}>
        <CodeLines code={code} language={language} />
      </pre>
    </div>
  );
});

function CodeLines({ code, language }: CodeBlockProps): ReactNode {
  return (
    <code>
      <GrowingList items={useCodeLines(code, language)} draw={drawLine} wrap={wrapLines} />
    </code>
  );
}

/** The browser skips the chunks that are off screen, and needs to know their height meanwhile. */
function wrapLines(lines: ReactNode[]): ReactNode {
  return (
    <span className="code-chunk" style={{ containIntrinsicHeight: `${lines.length}lh` }}>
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
