import type { Decision } from '../../../../shared/permissions';
import { sha256 } from '../../hash';
import type { Progress, Question } from '../../tool';

/** What the gate gives a tool, kept in memory. */
export function toolContext() {
  const stored = new Map<string, Uint8Array>();
  const controller = new AbortController();
  const versions: Record<string, string> = {};
  const cautions: string[] = [];
  const shown: Progress[] = [];
  return {
    shown,
    versions,
    cautions,
    chatId: crypto.randomUUID(),
    row: 1,
    stop: () => controller.abort(),
    signal: controller.signal,
    blobs: {
      async put(content: Uint8Array | string) {
        const id = await sha256(content);
        stored.set(id, Buffer.from(content));
        return id;
      },
      get: async (id: string) => stored.get(id)!,
    },
    seenVersion: (uri: string) => versions[uri],
    caution: (reason: string) => void cautions.push(reason),
    show: (progress: Progress) => void shown.push(progress),
    ask: ({ title }: Question): Promise<Decision> => Promise.reject(new Error(`Nobody answers “${title}”.`)),
  };
}
