import { findNodeAtLocation, parseTree, type JSONPath, type Node } from 'jsonc-parser';

// Cells are spliced into the text. To parse it and write it again would round big numbers, and change escapes and layout.

/** The text of a valid notebook. Cells count from 0. */
export class NotebookText {
  private readonly root: Node | undefined;
  private readonly newline: string;
  /** One level of indentation. Undefined for a notebook on one line. */
  private readonly unit: string | undefined;

  constructor(private readonly text: string) {
    this.root = parseTree(text);
    this.newline = /\r\n|\n/.exec(text)?.[0] ?? '\n';
    this.unit = /^\s*\{\s*?\n([ \t]*)"/.exec(text)?.[1];
  }

  withSource(index: number, source: string): string {
    const node = this.nodeAt('cells', index, 'source');
    if (node.type === 'string') return this.spliced(node.offset, endOf(node), JSON.stringify(source));
    const items = node.children ?? [];
    const spellings = new Map(items.map((item) => [item.value, this.text.slice(item.offset, endOf(item))]));
    const lines = linesOf(source).map((line) => spellings.get(line) ?? JSON.stringify(line));
    return this.spliced(node.offset, endOf(node), this.listLike(node, lines));
  }

  withCell(index: number, type: string, source: string): string {
    const list = this.nodeAt('cells');
    const cells = list.children ?? [];
    const isCode = type === 'code';
    const cell = {
      cell_type: type,
      execution_count: isCode ? null : undefined,
      id: this.hasIds() ? crypto.randomUUID().slice(0, 8) : undefined,
      metadata: {},
      outputs: isCode ? [] : undefined,
      source: this.find('cells', 0, 'source')?.type === 'string' ? source : linesOf(source),
    };
    const { opening, separator } = this.layoutOf(list);
    const added = opening.includes('\n')
      ? JSON.stringify(cell, undefined, this.unit).replaceAll('\n', opening)
      : JSON.stringify(cell);
    const [next, last] = [cells[index], cells.at(-1)];
    if (next) return this.spliced(next.offset, next.offset, added + separator);
    if (last) return this.spliced(endOf(last), endOf(last), separator + added);
    return this.spliced(list.offset, endOf(list), this.listLike(list, [added]));
  }

  withoutCell(index: number): string {
    const list = this.nodeAt('cells');
    const cell = this.nodeAt('cells', index);
    const [previous, next] = [list.children?.[index - 1], list.children?.[index + 1]];
    if (next) return this.spliced(cell.offset, next.offset, '');
    return previous ? this.spliced(endOf(previous), endOf(cell), '') : this.spliced(list.offset, endOf(list), '[]');
  }

  /** Format 4.5 requires them, and earlier ones forbid them. */
  private hasIds(): boolean {
    return this.find('nbformat_minor')?.value >= 5;
  }

  private listLike(list: Node, items: string[]): string {
    const { opening, separator, closing } = this.layoutOf(list);
    return items.length > 0 ? `[${opening}${items.join(separator)}${closing}]` : '[]';
  }

  /** The text around a list's items. An empty list is laid out as the notebook is. */
  private layoutOf(list: Node): { opening: string; separator: string; closing: string } {
    const { text, unit, newline } = this;
    const [first, second] = list.children ?? [];
    const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', list.offset) + 1))?.[0];
    const usual = (more = '') => (unit === undefined ? '' : newline + indent + more);
    const opening = first ? text.slice(list.offset + 1, first.offset) : usual(unit);
    const closing = first ? text.slice(endOf(list.children?.at(-1) ?? first), endOf(list) - 1) : usual();
    return { opening, closing, separator: first && second ? text.slice(endOf(first), second.offset) : `,${opening}` };
  }

  private find(...path: JSONPath): Node | undefined {
    return this.root && findNodeAtLocation(this.root, path);
  }

  private nodeAt(...path: JSONPath): Node {
    const node = this.find(...path);
    if (!node) throw new Error(`The notebook has no ${path.join('.')}.`);
    return node;
  }

  private spliced(start: number, end: number, replacement: string): string {
    return this.text.slice(0, start) + replacement + this.text.slice(end);
  }
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function linesOf(source: string): string[] {
  return source.split(/(?<=\n)/).filter(Boolean);
}
