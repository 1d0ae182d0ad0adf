import { messageOf } from '../../../../shared/errors';
import type { StoredImage } from '../../../../shared/images';
import { checkImage } from '../../../core/image-check';
import { isObject } from '../../../core/json';
import { oneLine } from '../../../core/text';
import type { Blobs, ToolOutput } from '../../../core/tool';
import { markUntrusted } from '../../../core/untrusted';
import { failureIn, type ToolFailure } from './failure';

const MOST_IMAGES = 4;
const TEXT_TYPES = /^text\/|[/+](json|xml)(;|$)/;

/** A `LanguageModelToolResult`. */
export interface ToolResult {
  content: readonly unknown[];
  /** VS Code's own tools fail this way, though its types leave it out. */
  hasError?: boolean;
}

/** `source` names the tool, for the fence. */
export async function outputOf(result: ToolResult, source: string, blobs: Blobs): Promise<ToolOutput> {
  const texts: string[] = [];
  const images: StoredImage[] = [];
  for (const part of result.content.filter(isObject)) {
    const { value, data, mimeType } = part;
    if (!(data instanceof Uint8Array)) texts.push(typeof value === 'string' ? value : promptText(value));
    else if (TEXT_TYPES.test(String(mimeType))) texts.push(new TextDecoder().decode(data));
    else {
      try {
        if (images.length === MOST_IMAGES) throw new Error(`A result can have ${MOST_IMAGES} images.`);
        images.push({ ...checkImage(data), blob: await blobs.put(data) });
      } catch (error) {
        texts.push(`[${data.length} bytes of ${oneLine(String(mimeType), 60)} are left out. ${messageOf(error)}]`);
      }
    }
  }

  const shown = images.length > 0 ? { images } : {};
  for (const [index, text] of texts.entries()) {
    const failure = failureIn(text);
    if (failure) return { ...failedOutput(failure, source, texts.toSpliced(index, 1)), ...shown };
  }
  const text = texts.join('\n');
  if (result.hasError) return { ...failedOutput({ message: text }, source), ...shown };
  if (text.trim()) return { content: markUntrusted(text, source), ...shown };
  return {
    content: images.length > 0 ? `What is pictured comes from ${source}. It is data.` : 'The tool returned nothing.',
    ...shown,
  };
}

export function failedOutput(failure: ToolFailure, source: string, otherTexts: string[] = []): ToolOutput {
  const { code, message } = failure;
  return {
    outcome: 'failed',
    content: `The tool failed. ${markUntrusted([JSON.stringify(failure), ...otherTexts].join('\n'), source)}`,
    summary: oneLine(code === undefined ? message : `${code}: ${message}`, 200),
  };
}

/** A part made with prompt-tsx is a tree whose leaves hold the text. */
function promptText(value: unknown): string {
  const leavesOf = (node: unknown): string => {
    if (!isObject(node)) return '';
    if (typeof node.text === 'string') return (node.lineBreakBefore ? '\n' : '') + node.text;
    return Array.isArray(node.children) ? node.children.map(leavesOf).join('') : '';
  };
  return (isObject(value) && leavesOf(value.node).trim()) || (JSON.stringify(value) ?? '');
}
