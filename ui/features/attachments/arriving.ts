import { announce } from '../../components/live-region';
import { useDraft } from '../../shell/draft-store';
import { dismissProblem, reportProblem } from '../../shell/problems';
import type { Wanted } from './adding';

/** Adds to the draft of the chat on screen, in the order asked for. A message that is sent meanwhile waits. */
export function attach(wanted: Wanted[]): void {
  const before = useDraft.getState().arriving;
  if (!before) dismissProblem();
  const shown = shownChat();
  async function add(): Promise<boolean> {
    const [{ addAll }, chatId, haveOthersArrived = true] = await Promise.all([import('./adding'), shown, before]);
    const { added, problems } = await addAll(chatId, wanted);
    if (added.length > 0) announce(`Attached ${added.join(', ')}.`);
    if (problems.length > 0) throw new Error(problems.join(' '));
    return haveOthersArrived;
  }
  const arriving: Promise<boolean> = add()
    .catch((error: unknown) => (reportProblem(error), false))
    .finally(() => useDraft.getState().arriving === arriving && useDraft.setState({ arriving: undefined }));
  useDraft.setState({ arriving });
}

/** The box works before the host has said which chat it is for. */
export function shownChat(): Promise<string> {
  return new Promise((resolve) => {
    const known = useDraft.getState().chatId;
    if (known) return resolve(known);
    const unsubscribe = useDraft.subscribe(({ chatId }) => {
      if (!chatId) return;
      unsubscribe();
      resolve(chatId);
    });
  });
}
