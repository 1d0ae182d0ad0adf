import type { PhrasingContent } from 'mdast';
import type { ReactNode } from 'react';
import { mayNameFile } from './file-references';

const TAGS = { strong: 'strong', emphasis: 'em', delete: 'del' } as const;

/** Whether it holds nothing but text, emphasis and code, as most paragraphs do. */
export function isSimple(node: PhrasingContent): boolean {
  if (node.type === 'text' || node.type === 'inlineCode') return !mayNameFile(node.value);
  return isEmphasis(node) && node.children.every(isSimple);
}

/** Draws what react-markdown would, without building its pipeline. */
export function drawSimple(node: PhrasingContent, key: number): ReactNode {
  if (node.type === 'inlineCode') return <code key={key}>{node.value.replaceAll('\n', ' ')}</code>;
  if (!isEmphasis(node)) return node.type === 'text' && node.value;
  const Tag = TAGS[node.type];
  return <Tag key={key}>{node.children.map(drawSimple)}</Tag>;
}

function isEmphasis(node: PhrasingContent): node is Extract<PhrasingContent, { type: keyof typeof TAGS }> {
  return node.type in TAGS;
}
