import { create, type StoreApi, type UseBoundStore } from 'zustand';

export const useDialog: UseBoundStore<StoreApi<{ name?: string; row?: number }>> = create(() => ({}));

/** `row` is the place in the transcript that the dialog is about. */
export function openDialog(name: string, row?: number): void {
  useDialog.setState({ name, row });
}

export function closeDialog(): void {
  useDialog.setState({ name: undefined });
}

let holds = 0;

/** For work of the open dialog that makes the host show another chat, which would otherwise close it. */
export async function keepDialogDuring(work: Promise<void>): Promise<void> {
  holds++;
  await work.finally(() => holds--);
}

export function closeDialogUnlessKept(): void {
  if (holds === 0) closeDialog();
}
