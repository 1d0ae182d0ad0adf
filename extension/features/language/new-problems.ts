import type { WorkspacePath } from '../../core/workspace/paths';
import { checkNow, reportsOn, shownAt, within, type Inquiry } from './inquiry';
import { addedProblems, listProblems, withAnswer, type Problems } from './problem-list';
import type { Problem } from './services';

const ANSWER_MS = 3000;
/** Shorter, because a service with nothing new to say may stay silent. */
const REPORT_MS = 2000;
const MAX_ASKED_FILES = 10;
const MAX_PROBLEMS = 20;
const MAX_NAMES = 5;

/** Notes the problems before an edit. What it returns tells the model of those that came with the edit. */
export async function watchProblems(
  inquiry: Inquiry,
  files: WorkspacePath[],
): Promise<() => Promise<string | undefined>> {
  const { workspace, services } = inquiry;
  const before = services.reported();
  const awaited = files.map(({ uri }) => uri).filter((uri) => isReportLikely(inquiry, before, uri));
  // Asking loads a file, and other services then report what was wrong with it all along.
  const withoutBaseline = new Set(
    files.map(({ uri }) => uri).filter((uri) => !workspace.buffer(uri) && !awaited.includes(uri)),
  );
  const answeredBefore = await ask(inquiry, files.slice(0, MAX_ASKED_FILES));
  const since = performance.now();

  return async () => {
    const asked = files.filter(({ uri }) => answeredBefore.has(uri));
    const [answered] = await Promise.all([
      ask(inquiry, asked),
      within(inquiry, REPORT_MS, (bounded) => reportsOn(bounded, awaited, since)),
    ]);
    const after = services.reported();
    const added: Problems = new Map();
    for (const uri of new Set([...answered.keys(), ...after.keys()])) {
      const [old, now] = [answeredBefore.get(uri), answered.get(uri)];
      const reported = withoutBaseline.has(uri) ? [] : after.get(uri);
      const [was, is] =
        old && now ? [withAnswer(old, before.get(uri)), withAnswer(now, reported)] : [before.get(uri), reported];
      added.set(uri, addedProblems(was ?? [], is ?? []));
    }
    const { lines, count } = await listProblems(inquiry, added, MAX_PROBLEMS);

    const stats = await Promise.all(files.map(({ uri }) => workspace.stat(uri)));
    const written = files.filter((_, index) => stats[index]?.kind === 'file');
    const isChecked = ({ uri }: WorkspacePath) =>
      answered.has(uri) || (awaited.includes(uri) && (services.reportedAt(uri) ?? -1) >= since);
    const unchecked = written.filter((file) => !isChecked(file));
    const verdict =
      count > 0 ? ['New problems:', ...lines] : written.some(isChecked) ? ['No new problems were reported.'] : [];
    if (unchecked.length > 0) verdict.push(`Unchecked, as no language service reported: ${namesOf(unchecked)}.`);
    return verdict.join('\n') || undefined;
  };
}

/** A service has looked at the file while it was open, or else has found fault with closed files of its kind. */
function isReportLikely({ workspace }: Inquiry, reported: Problems, uri: string): boolean {
  if (workspace.buffer(uri)) return reported.has(uri);
  const ending = /\.[^./]+$/.exec(uri)?.[0];
  return [...reported].some(
    ([other, problems]) => problems.length > 0 && ending && other.endsWith(ending) && !workspace.buffer(other),
  );
}

/** Leaves out the files for which no answer came in time. One that is not there has no problems. */
async function ask(inquiry: Inquiry, files: WorkspacePath[]): Promise<Problems> {
  const answers = files.map(async ({ uri }): Promise<[string, Problem[]][]> => {
    const answer = await within(inquiry, ANSWER_MS, async (bounded) => {
      if (!(await bounded.services.canCheck(uri))) return undefined;
      if (!(await bounded.workspace.stat(uri))) return [];
      const file = await shownAt(bounded, uri);
      return file && checkNow(bounded, file);
    });
    return answer ? [[uri, answer]] : [];
  });
  return new Map((await Promise.all(answers)).flat());
}

function namesOf(files: WorkspacePath[]): string {
  const names = files.slice(0, MAX_NAMES).map(({ path }) => path);
  return names.join(', ') + (files.length > names.length ? ` and ${files.length - names.length} more` : '');
}
