import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { openDialog } from '../../shell/dialogs';

export interface Savable {
  name: string;
  blob: string;
}

interface Saving {
  /** What the dialog is for. */
  file?: Savable;
  /** Where it went. */
  savedTo?: string;
}

/** The latest save from a card. */
export const useSaving: UseBoundStore<StoreApi<Saving>> = create(() => ({}));

export function askToSave(file: Savable, row: number): void {
  useSaving.setState({ file, savedTo: undefined });
  openDialog('python-save', row);
}
