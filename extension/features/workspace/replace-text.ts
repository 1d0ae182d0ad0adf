import * as z from 'zod';
import type { Edits } from '../../core/edits/edits';
import { proposeChanges } from '../../core/edits/propose';
import { findSpans, replaceSpans } from '../../core/edits/replace';
import type { Tool } from '../../core/tool';
import { pageOfLines, splitLines } from '../../core/workspace/lines';
import { assertSize, MAX_EDIT_BYTES } from '../../core/workspace/text-file';
import { missingFile } from './near-name';
import { openForEdit } from './open-for-edit';

const MAX_HINT_CHARACTERS = 3000;

const schema = z.object({
  path: z.string(),
  oldText: z.string(),
  newText: z.string(),
  replaceAll: z.boolean().optional(),
  expectedVersion: z.string().optional(),
});

export function replaceText(edits: Edits): Tool<z.infer<typeof schema>> {
  return {
    name: 'workspace/replace_text',
    description: 'Edit a file: replace oldText, which must match exactly and only once unless replaceAll is true.',
    schema,
    needs: 'file',
    effect: 'write',
    async prepare(input, context) {
      const { oldText, newText, replaceAll } = input;
      if (!oldText) throw new Error('oldText is empty. Give the text to replace, or use workspace_write_file.');
      const { file, before } = await openForEdit(edits.workspace, input, context);
      if (!before) throw await missingFile(edits.workspace, context, file);

      const spans = findSpans(before.text, oldText);
      if (spans.length === 0) throw new Error(`oldText is not in ${file.path}. ${hint(before.text, oldText)}`);
      if (spans.length > 1 && !replaceAll) {
        throw new Error(
          `oldText occurs ${spans.length} times in ${file.path}. Add neighbouring lines to it, or set replaceAll.`,
        );
      }
      assertSize(`The new text of ${file.path}`, spans.length * (newText.length - oldText.length), MAX_EDIT_BYTES);
      return proposeChanges(
        edits,
        [{ action: 'write', file, before, text: replaceSpans(before.text, spans, newText) }],
        context,
      );
    },
  };
}

/** Shows the place that holds the longest line of a text that did not match as a whole. */
function hint(text: string, oldText: string): string {
  const lines = splitLines(text);
  const wanted = splitLines(oldText).map((line) => line.replace(/^\d+\|/, '').trim());
  const longest = wanted.filter(Boolean).toSorted((a, b) => b.length - a.length);
  for (const line of longest.slice(0, 10)) {
    const found = lines.findIndex((candidate) => candidate.includes(line));
    if (found === -1) continue;
    const start = Math.max(1, found + 1 - wanted.indexOf(line));
    const page = pageOfLines(lines, start, start + wanted.length, MAX_HINT_CHARACTERS);
    return `Copy it exactly, with its tabs and spaces and without line numbers. The closest lines are:\n${page.text}`;
  }
  return 'Read the file, then copy the text exactly.';
}
