import { useDialog } from '../../shell/dialogs';
import type { Wanted } from './adding';
import { attach } from './arriving';

/** The standard list holds only the first of several resources. */
const EDITOR_URIS = 'application/vnd.code.uri-list';
const DROPPING = 'attachments-dropping';

/** Attaches what is dropped on the page, or pasted into the composer, until the returned function is called. */
export function acceptTransfers(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  document.addEventListener('dragenter', onDragOver, options);
  document.addEventListener('dragover', onDragOver, options);
  document.addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || showTarget(false), options);
  document.addEventListener('drop', onDrop, options);
  document.addEventListener('paste', onPaste, options);
  return () => listening.abort();
}

/** A dragged link or text is not for attaching, and lands in the box as usual. */
function isAttachable({ dataTransfer }: DragEvent): boolean {
  return !useDialog.getState().name && !!dataTransfer?.types.some((type) => type === 'Files' || type === EDITOR_URIS);
}

function onDragOver(event: DragEvent): void {
  if (!isAttachable(event)) return;
  event.preventDefault();
  // VS Code listens on the window, and would take the drag away to open the file.
  event.stopPropagation();
  showTarget(true);
}

function onDrop(event: DragEvent): void {
  showTarget(false);
  if (!isAttachable(event)) return;
  event.preventDefault();
  const transfer = event.dataTransfer!;
  const uris = transfer
    .getData(EDITOR_URIS)
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith('#'));
  const wanted: Wanted[] = uris.length > 0 ? uris.map((uri) => ({ uri })) : [...transfer.files];
  attach(wanted);
}

function onPaste(event: ClipboardEvent): void {
  const { clipboardData, target } = event;
  if (!clipboardData?.files.length || !(target as Element).closest('.composer')) return;
  // Spreadsheets and word processors put a picture of the copied text beside it.
  if (clipboardData.types.includes('text/html') && clipboardData.getData('text/plain').trim()) return;
  event.preventDefault();
  attach([...clipboardData.files]);
}

function showTarget(isShown: boolean): void {
  document.body.classList.toggle(DROPPING, isShown);
}
