import type { Attachment, Reference } from '../../../shared/attachments';
import type { Selection } from '../../../shared/models';
import type { Chats } from '../../core/chat/chats';
import type { ChatsOnScreen } from '../../core/chat/on-screen';
import { oneLine } from '../../core/text';
import { HIDING_FILE } from '../../core/workspace/hidden-files';
import { isIgnoredFile } from '../../core/workspace/ignored-file';
import { locate, splitUri } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import { isHiddenUri, isSecretUri } from '../../core/workspace/uri-guards';
import type { Workspace } from '../../core/workspace/workspace';

export interface Parts {
  workspace: Workspace;
  chats: Pick<Chats, 'get'>;
  onScreen: ChatsOnScreen;
}

type Lines = NonNullable<Reference['lines']>;

/** Lines of an open document, counted from 1. */
export interface Place {
  uri: string;
  lines: Lines;
  lineCount: number;
}

export interface Problem {
  line: number;
  column: number;
  severity: string;
  message: string;
  /** Who reports it, and under which code. */
  rule: string;
}

interface Request {
  mode: Selection['mode'];
  text: string;
  file: Reference;
  diagnostics?: string;
}

const LINES_AROUND = 20;
const MOST_PROBLEMS = 20;
const PROBLEM_CHARACTERS = 1000;
/** Other documents, such as a cell or a file's past version, hold a file's text under an address that no rule covers. */
const PLAIN_DOCUMENT = /^(file|vscode-remote|untitled):/;

/** `ask` is called only for a file that may be sent. It gives the lines as they are by then, or nothing on a cancel. */
export async function edit(
  parts: Parts,
  place: Place,
  ask: (subject: string) => Promise<{ instruction: string; lines: Lines } | undefined>,
): Promise<void> {
  const before = await admit(parts.workspace, place, 'change');
  const answer = await ask(subjectOf(before.path, place.lines));
  if (!answer) return;
  const { instruction, lines } = answer;
  const text = `Edit ${subjectOf(before.path, lines)}: ${instruction.trim()}`;
  await start(parts, { mode: 'agent', text, file: { ...before, lines } });
}

/** In Ask mode the gate refuses every change, whatever the model tries. */
export async function explain(parts: Parts, place: Place): Promise<void> {
  const file = await admit(parts.workspace, place, 'read');
  await start(parts, { mode: 'ask', text: `Explain ${subjectOf(file.path, place.lines)}.`, file });
}

/** A problem's text can quote anything, so it goes as a fenced attachment and never in the user's own message. */
export async function fix(parts: Parts, place: Place, problems: Problem[]): Promise<void> {
  const file = await admit(parts.workspace, place, 'change');
  if (problems.length === 0) throw new Error(`No problem is reported on ${subjectOf(file.path, place.lines)}.`);
  const sent = problems.slice(0, MOST_PROBLEMS);
  const numbers = sent.map(({ line }) => line);
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  const listed = sent.map(({ line, column, severity, message, rule }) =>
    oneLine(`${file.path}:${line}:${column}: ${severity}${rule && ` (${rule})`}: ${message}`, PROBLEM_CHARACTERS),
  );
  if (problems.length > sent.length) listed.push(`[${problems.length - sent.length} more are left out.]`);
  const what = sent.length === 1 ? 'the problem' : `the ${sent.length} problems`;
  const lines = { start: Math.max(first - LINES_AROUND, 1), end: Math.min(last + LINES_AROUND, place.lineCount) };
  await start(parts, {
    mode: 'agent',
    text: `Fix ${what} on ${subjectOf(file.path, { start: first, end: last })}. Change only what the fix needs.`,
    file: { ...file, lines },
    diagnostics: listed.join('\n'),
  });
}

/** Throws the reason why these lines may not go. */
async function admit(workspace: Workspace, { uri, lines }: Place, intent: 'read' | 'change'): Promise<Reference> {
  if (!workspace.isTrusted()) throw new Error('This workspace is in Restricted Mode. Trust it first.');
  const located = locate(workspace, uri);
  const path = located?.path ?? splitUri(uri).segments.at(-1) ?? uri;
  if (!located && !PLAIN_DOCUMENT.test(uri)) {
    throw new Error('This works in a file’s own editor, not in a notebook’s cell, a past version or an output.');
  }
  if (await isHiddenUri(workspace, uri)) throw new Error(`${HIDING_FILE} hides ${path}.`);
  if (await isSecretUri(workspace, uri, workspace.buffer(uri)?.text ?? '')) {
    throw new Error(`${path} may hold secrets.`);
  }
  for (const file of located ? [located, await resolveLinks(workspace, located)] : []) {
    if (await isIgnoredFile(workspace, file)) throw new Error(`${path} is ignored. Use Add to Chat to send its lines.`);
  }
  if (!located && intent === 'change') {
    throw new Error(`The agent changes only files in the workspace. Save ${path} there first.`);
  }
  return { kind: 'file', uri, path, lines, isChosen: true };
}

/** A chat of its own, so that no other chat's run, draft, mode or scope is touched. */
async function start({ chats, onScreen }: Parts, { mode, text, file, diagnostics }: Request): Promise<void> {
  const { model, effort } = onScreen.current()?.status.selection ?? {};
  const id = crypto.randomUUID();
  // First, because an idle chat that no view shows is closed at the next switch.
  await onScreen.reveal(id);
  const chat = await chats.get(id);
  await chat.choose({ model, effort, mode });
  const attachments: Attachment[] = [file];
  if (diagnostics) {
    const blob = await chat.log.blobs.put(diagnostics);
    attachments.push({ kind: 'diagnostics', uri: 'attachment:diagnostics', path: 'Diagnostics', blob });
  }
  await chat.send(text, attachments);
}

function subjectOf(path: string, { start: first, end: last }: Lines): string {
  return `${first === last ? `line ${first}` : `lines ${first}-${last}`} of ${oneLine(path, 200)}`;
}
