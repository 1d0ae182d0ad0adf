import { create, type StoreApi, type UseBoundStore } from 'zustand';

export const useDialog: UseBoundStore<StoreApi<{ name?: string }>> = create(() => ({}));

export function openDialog(name: string): void {
  useDialog.setState({ name });
}

export function closeDialog(): void {
  useDialog.setState({ name: undefined });
}
