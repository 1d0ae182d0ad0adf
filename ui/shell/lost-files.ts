import { useChat } from './chat-store';
import { reportProblem } from './problems';
import { keepInPage, keptInPage, rpc } from './rpc';

// Now and then the browser drops a script that VS Code serves, and a page never asks again for a module that failed.

/** In an older page the user may have filled in a dialog, or started a model that runs in it. */
const YOUNG_MS = 10_000;
/** A file that fails again so soon is missing, and no reload will bring it. */
const REPEAT_MS = 60_000;

let isReloading = false;

/** Has the host load a page that has only just started once more. False if that is not tried. */
export function reloadForLostFile(): boolean {
  if (isReloading) return true;
  if (performance.now() > YOUNG_MS || Date.now() - Number(keptInPage('reloadedAt') ?? 0) < REPEAT_MS) return false;
  isReloading = true;
  keepInPage('reloadedAt', Date.now());
  void untilDraftIsSaved()
    .then(() => rpc.request('view/reload', {}))
    .catch(reportProblem);
  return true;
}

/** What is typed goes to the host from the moment that the page knows its chat. */
function untilDraftIsSaved(): Promise<void> {
  return new Promise((resolve) => {
    if (useChat.getState().chat) return resolve();
    const stop = useChat.subscribe(({ chat }) => {
      if (!chat) return;
      stop();
      resolve();
    });
  });
}
