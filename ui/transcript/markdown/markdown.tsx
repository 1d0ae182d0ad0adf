import type { List, ListItem, PhrasingContent, RootContent, Table, TableRow } from 'mdast';
import { useCallback, useEffect, type ReactNode } from 'react';
import { OffersApply } from './apply-button';
import { CodeBlock } from './code-block';
import { IsFinished } from './code-lines';
import { GrowingList } from './growing-list';
import { Definitions, Prose } from './prose';
import { UnreadText } from './unread-text';
import { useDocument } from './use-document';
import './markdown.css';

interface MarkdownProps {
  text: string;
  isStreaming: boolean;
  /** Whether its code blocks can be applied to files. */
  offersApply?: boolean;
  /** Called whenever the drawing has caught up with the text. A long one takes several tasks. */
  onFormatted?(): void;
}

/** A model's Markdown. Blocks that can grow long are drawn here, part by part; `Prose` draws the text in them. */
export function Markdown({ text, isStreaming, offersApply = false, onFormatted }: MarkdownProps): ReactNode {
  const { blocks, definitions, unread } = useDocument(text, isStreaming);
  const isFormatted = unread === undefined;
  useEffect(() => {
    if (isFormatted) onFormatted?.();
  }, [isFormatted, onFormatted]);
  return (
    <div className="markdown" aria-busy={isFormatted ? undefined : true}>
      <OffersApply value={offersApply && isFormatted}>
        <IsFinished value={!isStreaming}>
          <Definitions value={definitions}>{drawBlocks(blocks)}</Definitions>
        </IsFinished>
      </OffersApply>
      {unread && <UnreadText text={unread} />}
    </div>
  );
}

function drawBlocks(blocks: RootContent[]): ReactNode {
  return <GrowingList items={blocks} draw={drawBlock} />;
}

function drawBlock(block: RootContent): ReactNode {
  switch (block.type) {
    case 'code':
      return <CodeBlock code={block.value} language={block.lang ?? ''} meta={block.meta ?? ''} />;
    case 'list':
      return drawList(block);
    case 'table':
      return <ScrollingTable table={block} />;
    case 'blockquote':
      return <blockquote>{drawBlocks(block.children)}</blockquote>;
    case 'definition':
      return null;
    case 'html':
      return <p className="markdown-html">{block.value}</p>;
    case 'footnoteDefinition':
      return (
        <div className="markdown-footnote">
          <sup>{block.label}</sup>
          <div>{drawBlocks(block.children)}</div>
        </div>
      );
    default:
      return <Prose node={block} />;
  }
}

function drawList({ ordered, start, children }: List): ReactNode {
  const items = <GrowingList items={children} draw={drawItem} />;
  return ordered ? <ol start={start ?? 1}>{items}</ol> : <ul>{items}</ul>;
}

// Tight and loose lists look alike, so a late blank line changes no finished item.
function drawItem({ checked, children }: ListItem): ReactNode {
  if (typeof checked !== 'boolean') return <li>{drawBlocks(children)}</li>;
  return (
    <li className="markdown-task">
      <span
        className={`codicon codicon-${checked ? 'pass' : 'circle-large'}`}
        role="img"
        aria-label={checked ? 'Done' : 'To do'}
      />
      {drawBlocks(children)}
    </li>
  );
}

function ScrollingTable({ table }: { table: Table }): ReactNode {
  // As a string, the columns stay equal from one parse to the next.
  const columns = table.align?.map((align) => align ?? 'start').join(' ') ?? '';
  const drawBodyRow = useCallback((row: TableRow) => drawRow(row, columns, 'td'), [columns]);
  const [head, ...body] = table.children;
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it.
    <div className="markdown-table" role="group" aria-label="Table" tabIndex={0}>
      <table>
        <thead>{head && drawRow(head, columns, 'th')}</thead>
        <tbody>
          <GrowingList items={body} draw={drawBodyRow} />
        </tbody>
      </table>
    </div>
  );
}

function drawRow(row: TableRow, columns: string, Cell: 'th' | 'td'): ReactNode {
  const aligns = columns.split(' ');
  return (
    <tr>
      {aligns.map((align, column) => (
        <Cell key={column} className={`align-${align}`}>
          <Prose node={{ type: 'paragraph', children: contentOf(row, column, column === aligns.length - 1) }} />
        </Cell>
      ))}
    </tr>
  );
}

/** An unescaped `|`, as in a union type, makes more cells than columns. The last column keeps them. */
function contentOf({ children }: TableRow, column: number, isLast: boolean): PhrasingContent[] {
  return children
    .slice(column, isLast ? undefined : column + 1)
    .flatMap((cell, position) => (position > 0 ? [{ type: 'text', value: ' | ' }, ...cell.children] : cell.children));
}
