import { create } from 'zustand';

/** The texts of messages that are being edited. They outlive their rows, and a visit to another chat. */
const useEdits = create<Record<string, string | undefined>>(() => ({}));

export function useEdit(chatId: string, index: number): string | undefined {
  return useEdits((edits) => edits[`${chatId} ${index}`]);
}

/** Without a text, ends the edit. */
export function setEdit(chatId: string, index: number, text: string | undefined): void {
  useEdits.setState({ [`${chatId} ${index}`]: text });
}
