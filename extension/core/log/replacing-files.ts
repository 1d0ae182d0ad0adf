import { Serial } from '../serial';
import type { Storage } from './storage';

/** A file system on which a write can be torn, and a rename first deletes its target. */
export interface PlainFiles extends Pick<Storage, 'read' | 'list' | 'write'> {
  rename(from: string, to: string): Promise<void>;
}

const NEXT = '.next';

/**
 * Makes writes survive a page that closes at any moment. The new content is written beside the file and then renamed,
 * so whenever the file itself is missing, its successor is whole and stands in for it.
 */
export function replacingFiles(files: PlainFiles): Pick<Storage, 'read' | 'list' | 'write'> {
  /** Files that may exist only as their successor. */
  const inDoubt = new Set<string>();
  const writes = new Serial();

  async function write(path: string, content: Uint8Array): Promise<void> {
    const successor = path + NEXT;
    if (inDoubt.has(path) && !(await files.read(path)) && (await files.read(successor))) {
      await files.rename(successor, path);
    }
    await files.write(successor, content);
    inDoubt.add(path);
    await files.rename(successor, path);
    inDoubt.delete(path);
  }

  return {
    write: (path, content) => writes.run(() => write(path, content)),

    async read(path) {
      const content = await files.read(path);
      if (content) return content;
      const successor = await files.read(path + NEXT);
      if (successor) inDoubt.add(path);
      // A rename that was under way may have ended between the two reads.
      return successor ?? files.read(path);
    },

    async list(path) {
      const names = await files.list(path);
      return [...new Set(names.map((name) => (name.endsWith(NEXT) ? name.slice(0, -NEXT.length) : name)))];
    },
  };
}
