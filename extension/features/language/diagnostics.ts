import { counted } from '../../../shared/amounts';
import type { ToolOutput } from '../../core/tool';
import { checkNow, loadCurrent, openShown, reportsOn, within, type Inquiry, type ShownFile } from './inquiry';
import { listProblems, withAnswer } from './problem-list';
import type { Problem } from './services';

const MAX_PROBLEMS = 100;
const ANSWER_MS = 15_000;
const REPORT_MS = 2000;

const COVERAGE = 'Many language services check only the files that are open in an editor.';

export async function workspaceProblems(inquiry: Inquiry): Promise<ToolOutput> {
  const { lines, count } = await listProblems(inquiry, inquiry.services.reported(), MAX_PROBLEMS);
  return { content: `${lines.join('\n') || 'No problems are reported.'}\n[${COVERAGE}]`, summary: summaryOf(count) };
}

export async function fileProblems(inquiry: Inquiry, path: string): Promise<ToolOutput> {
  const file = await openShown(inquiry, path);
  const problems = await problemsIn(inquiry, file);
  if (!problems) {
    return { content: `No language service has checked ${file.path}. ${COVERAGE}`, summary: 'not checked' };
  }
  const { lines, count } = await listProblems(inquiry, new Map([[file.uri, problems]]), MAX_PROBLEMS);
  return { content: lines.join('\n') || `No problems are reported in ${file.path}.`, summary: summaryOf(count) };
}

async function problemsIn(inquiry: Inquiry, file: ShownFile): Promise<Problem[] | undefined> {
  const { workspace, services } = inquiry;
  const since = performance.now();
  const isKnown = workspace.buffer(file.uri) !== undefined;
  await within(inquiry, REPORT_MS, async (bounded) => {
    await loadCurrent(bounded, file);
    // Loading the first file of a language starts its service, which may then be asked.
    if (!isKnown && !(await services.canCheck(file.uri))) await reportsOn(bounded, [file.uri], since);
  });
  const canCheck = await services.canCheck(file.uri);
  const answer = canCheck ? await within(inquiry, ANSWER_MS, (bounded) => checkNow(bounded, file)) : undefined;
  const reported = services.reported().get(file.uri);
  return answer ? withAnswer(answer, reported) : reported;
}

function summaryOf(count: number): string {
  return counted(count, 'problem');
}
