import type { ModelEvent, ToolSpec } from '../../core/model';
import { extractTextCalls } from './text-calls';
import { splitThinkTags } from './think-tags';

/** Does what a server with the wrong chat template left undone: reads think tags and tool calls out of the answer. */
export function readLooseMarkup(events: AsyncIterable<ModelEvent>, tools: ToolSpec[]): AsyncIterable<ModelEvent> {
  const split = splitThinkTags(events);
  return tools.length > 0 ? extractTextCalls(split, tools, 'stray') : split;
}
