import { useChat } from './chat-store';
import { useDialog } from './dialogs';
import { useDraft } from './draft-store';
import { keepInPage, keptInPage, rpc } from './rpc';

// Now and then the browser drops a script that VS Code serves, and a page never asks again for a module that failed.

/** A page that began so soon after a reload is the second try, and the last. */
const REPEAT_MS = 60_000;
/** In an older page the user may have filled in a card. */
const YOUNG_MS = 10_000;

let reloading: Promise<boolean> | undefined;

/** Has the host load the page once more, unless that would lose something. Resolves to whether it does. */
export function reloadForLostFile(): Promise<boolean> {
  return (reloading ??= askForReload().catch(() => false));
}

/** For the parts that load on demand. */
export function reloadIfYoung(): void {
  if (performance.now() < YOUNG_MS) void reloadForLostFile();
}

async function askForReload(): Promise<boolean> {
  if (performance.timeOrigin - Number(keptInPage('reloadedAt') ?? 0) < REPEAT_MS) return false;
  await untilDraftIsSaved();
  if (useDialog.getState().name || useDraft.getState().arriving) return false;
  keepInPage('reloadedAt', Date.now());
  const isGranted = await rpc.request('view/reload', {});
  if (!isGranted) keepInPage('reloadedAt', undefined);
  return isGranted;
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
