export interface ReceivedSpan {
  traceId: string;
  id: string;
  parentId?: string;
  name: string;
  kind: string;
  /** In milliseconds since 1970. */
  start: number;
  end: number;
  isError: boolean;
  attributes: Record<string, unknown>;
  resource: Record<string, unknown>;
}

type Nested = Omit<ReceivedSpan, 'kind' | 'attributes' | 'resource'>;

/** The names, indented under their parents. It marks a span that failed, lies outside its parent, or has lost it. */
export function outline(spans: Nested[]): string[] {
  const isChild = (span: Nested, parent?: Nested) =>
    span.parentId === parent?.id && (!parent || span.traceId === parent.traceId);
  const linesUnder = (parent: Nested | undefined, indent: string): string[] =>
    spans
      .filter((span) => isChild(span, parent))
      .flatMap((span) => {
        const { start, end } = parent ?? span;
        const isOutside = !(start <= span.start && span.start <= span.end && span.end <= end);
        const line = `${indent}${span.name}${span.isError ? ' (error)' : ''}${isOutside ? ' (outside its parent)' : ''}`;
        return [line, ...linesUnder(span, `${indent}  `)];
      });
  const orphans = spans.filter((span) => span.parentId && !spans.some((parent) => isChild(span, parent)));
  return [...linesUnder(undefined, ''), ...orphans.map(({ name }) => `${name} (orphan)`)];
}
