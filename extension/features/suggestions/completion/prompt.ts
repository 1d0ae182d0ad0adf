import type { Gap } from '../../../core/model';

export const CURSOR: string = '<|cursor|>';

export const SYSTEM_PROMPT: string = `You complete code in an editor. The user's message is a file, with ${CURSOR} at the cursor.
Reply with only the text to insert there: the rest of the line, or a short block. Keep the file's indentation.
Do not repeat the text before or after the cursor. Use no code fence, and explain nothing. If nothing is missing, reply with nothing.`;

/** For a model without fill-in-the-middle. */
export function chatPrompt({ before, after }: Gap, path: string, languageId: string): string {
  return `File: ${path}\nLanguage: ${languageId}\n\n${before}${CURSOR}${after}`;
}
