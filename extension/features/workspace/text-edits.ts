import { messageOf } from '../../../shared/errors';
import type { Edits } from '../../core/edits/edits';
import type { TextChange } from '../../core/edits/file-change';
import { keepLineEndings } from '../../core/edits/line-endings';
import { proposeChanges } from '../../core/edits/propose';
import { parseJson } from '../../core/json';
import { oneLine } from '../../core/text';
import type { PreparedCall, ToolContext } from '../../core/tool';
import { Pace } from '../../core/workspace/pace';
import type { Workspace } from '../../core/workspace/workspace';
import { missingFile } from './near-name';
import { isNotebook } from './notebook/is-notebook';
import { assertNoTwin, openForEdit } from './open-for-edit';
import { cautionOfPlaceholder } from './placeholders';
import { replaceIn } from './replacing';
import { withRemarks } from './wording';

const USE_CELL_TOOL = 'Change its cells with workspace_edit_notebook.';

/** Either a replacement or a whole content. */
export interface TextEdit {
  path: string;
  oldText?: string;
  newText?: string;
  replaceAll?: boolean;
  content?: string;
  expectedVersion?: string;
}

/** One proposal for all the entries. Each sees the text that those before it have made. */
export async function proposeTextEdits(edits: Edits, entries: TextEdit[], context: ToolContext): Promise<PreparedCall> {
  const pace = new Pace(context.signal);
  const drafts = new Map<string, TextChange>();
  const open = openingOnce(edits.workspace, context);
  const remarks: (string | undefined)[] = [];
  for (const [index, entry] of entries.entries()) {
    if (pace.isDue()) await pace.rest();
    const { change, remark } = await draft(edits.workspace, entry, { open, drafts }, context).catch(
      (error: unknown) => {
        if (entries.length === 1) throw error;
        const failed = `Edit ${index + 1} of ${entries.length} (${oneLine(entry.path, 200)}) failed, so none was applied.`;
        throw new Error(`${failed} ${messageOf(error)}`, { cause: error });
      },
    );
    drafts.set(change.file.uri, change);
    remarks.push(remark);
  }
  const changes = [...drafts.values()].map((change) => checked(change, context));
  return withRemarks(await proposeChanges(edits, changes, context), remarks);
}

type Open = (entry: TextEdit) => ReturnType<typeof openForEdit>;

/** Hundreds of entries may name one large file, which is then read once. */
function openingOnce(workspace: Workspace, context: ToolContext): Open {
  const opened = new Map<string, ReturnType<Open>>();
  return (entry) => {
    const key = JSON.stringify([entry.path, entry.expectedVersion]);
    if (!opened.has(key)) opened.set(key, openForEdit(workspace, entry, context));
    return opened.get(key)!;
  };
}

async function draft(
  workspace: Workspace,
  entry: TextEdit,
  { open, drafts }: { open: Open; drafts: Map<string, TextChange> },
  context: ToolContext,
): Promise<{ change: TextChange; remark?: string }> {
  const { path, oldText, newText, replaceAll, content } = entry;
  if (/[/\\]$/.test(path)) throw new Error(`${path} names a folder. Name a file in it.`);
  const opened = await open(entry);
  const earlier = drafts.get(opened.file.uri);
  const { file, before } = earlier ?? opened;
  const current = earlier?.text ?? before?.text;
  const changeTo = (text: string): TextChange => ({ action: 'write', file, before, text });

  if (oldText && newText !== undefined && !content) {
    if (current === undefined) throw await missingFile(workspace, context, file);
    try {
      const { text, remark } = replaceIn(current, file.path, { oldText, newText, replaceAll });
      return { change: changeTo(text), remark };
    } catch (error) {
      if (!isNotebook(file) || !isJson(current)) throw error;
      throw new Error(`oldText does not match once in the JSON of ${file.path}. ${USE_CELL_TOOL}`, { cause: error });
    }
  }

  if (content === undefined || oldText || newText) {
    throw new Error('Give either oldText and newText, or the whole file as content.');
  }
  if (earlier) throw new Error(`Its content would discard an earlier edit of ${file.path}. Join the two.`);
  if (!before) {
    await assertNoTwin(workspace, context, file);
    return { change: changeTo(content) };
  }
  const seen = context.seenVersion(file.uri);
  if (seen !== before.version) {
    const problem = seen ? 'has changed since you last read it' : 'already exists';
    throw new Error(`${file.path} ${problem}. Read it with workspace_read_file before you overwrite it.`);
  }
  // The model has seen only the cells' text.
  if (isNotebook(file)) context.caution(`This replaces all of ${file.path}, with its outputs and metadata.`);
  return { change: changeTo(keepLineEndings(before.text, content.replace(/^\uFEFF/, ''))) };
}

function checked(change: TextChange, context: ToolContext): TextChange {
  const { file, before, text } = change;
  if (before) cautionOfPlaceholder(context, file.path, before.text, text);
  if (!isNotebook(file)) return change;
  if (!isJson(text)) throw new Error(`${file.path} is a notebook, and would not be valid JSON. ${USE_CELL_TOOL}`);
  return { ...change, isIndivisible: true };
}

function isJson(text: string): boolean {
  return parseJson(text) !== undefined;
}
