import { sleep, unlessAborted } from '../../core/abort';
import type { ToolContext } from '../../core/tool';
import { holdsSecret, reachPath } from '../../core/workspace/access';
import { normalizeLineEndings } from '../../core/workspace/lines';
import { locate, type WorkspacePath } from '../../core/workspace/paths';
import { MAX_EDIT_BYTES, readTextFile } from '../../core/workspace/text-file';
import type { Workspace } from '../../core/workspace/workspace';
import type { LanguageServices, Problem } from './services';

const POLL_MS = 25;
/** Services often report in several steps. */
const QUIET_MS = 150;

/** What every question to the language services needs. */
export interface Inquiry extends Pick<ToolContext, 'scope' | 'signal'> {
  workspace: Workspace;
  services: LanguageServices;
}

export interface ShownFile extends WorkspacePath {
  text: string;
}

/** Throws unless the agent may see the file's text unasked. What a service says of a file can quote it. */
export async function openShown({ workspace, scope }: Inquiry, path: string): Promise<ShownFile> {
  const file = await reachPath(workspace, { scope, caution() {} }, path, 'look');
  const found = await readTextFile(workspace, file, MAX_EDIT_BYTES);
  if (!found) throw new Error(`${file.path} does not exist. Find the right path with workspace_list_files.`);
  if (holdsSecret(workspace, path, file, found.text)) {
    throw new Error(`${file.path} may hold secrets, so language services are not asked about it.`);
  }
  return { ...file, text: found.text };
}

export async function shownAt(inquiry: Inquiry, uri: string): Promise<ShownFile | undefined> {
  const place = locate(inquiry.workspace, uri);
  return place && openShown(inquiry, place.path).catch(() => undefined);
}

/** Gives up with undefined when the work fails or the time is over. The work's signal ends then too. */
export async function within<Value>(
  inquiry: Inquiry,
  milliseconds: number,
  work: (inquiry: Inquiry) => Promise<Value>,
): Promise<Value | undefined> {
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), milliseconds);
  const signal = AbortSignal.any([inquiry.signal, over.signal]);
  return unlessAborted(work({ ...inquiry, signal }), signal)
    .catch(() => undefined)
    .finally(() => clearTimeout(timer));
}

/** Waits until the services have this text. After a write to the disk, the editor takes a moment to reload. */
export async function loadCurrent({ workspace, services, signal }: Inquiry, { uri, text }: ShownFile): Promise<void> {
  await services.load(uri);
  const wanted = normalizeLineEndings(text);
  while (normalizeLineEndings(workspace.buffer(uri)?.text ?? '') !== wanted) await sleep(POLL_MS, signal);
}

export async function checkNow(inquiry: Inquiry, file: ShownFile): Promise<Problem[] | undefined> {
  await loadCurrent(inquiry, file);
  return inquiry.services.check(file.uri);
}

/** Waits until each of these files has had a report after `since`, and the reports have paused. */
export async function reportsOn({ services, signal }: Inquiry, uris: string[], since: number): Promise<void> {
  const isSettled = (at = -1) => at >= since && performance.now() - at >= QUIET_MS;
  while (!uris.every((uri) => isSettled(services.reportedAt(uri)))) await sleep(POLL_MS, signal);
}
