// Each text names itself and its chat, so that the ledger can tell what it should be without keeping it.

export const SHARED_FILE = 'shared.txt';
/** Each edit adds a line before this one. */
export const LAST_LINE = 'END';

export const fileOf = (chat: number): string => `notes/${chat}.txt`;

export function messageText(message: number, chat: number): string {
  // One in fifty is large enough to be stored as a blob.
  return `Please M${message} C${chat}.${' Voilà 🌊'.repeat(message % 50 === 0 ? 2100 : message % 20)}`;
}

/** The last message in a text. */
export function messageIn(text: string): { message: number; chat: number } | undefined {
  const found = [...text.matchAll(/Please M(\d+) C(\d+)\./g)].at(-1);
  return found && { message: Number(found[1]), chat: Number(found[2]) };
}

export const answerStart = (answer: number, message: number): string => `A${answer} to M${message}:`;

export function answerText(answer: number, message: number): string {
  const words = Array.from({ length: 10 + ((answer * 37) % 200) }, (_, word) => `é${word}🌊`);
  return `${answerStart(answer, message)} ${words.join(' ')} Done.`;
}

export function answerIn(text: string): { answer: number; message: number } | undefined {
  const found = /^A(\d+) to M(\d+):/.exec(text);
  return found ? { answer: Number(found[1]), message: Number(found[2]) } : undefined;
}

export const editsIn = (text: string): string[] => text.match(/\bE\d+\b/g) ?? [];
