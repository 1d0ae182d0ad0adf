const WRITES = new Set(['write', 'append', 'remove', 'lock', 'setMode', 'createFolder']);

type Release = () => Promise<void>;

/** Stands for a window's process: once that has ended, it writes nothing more, and its locks are free. */
export class Process {
  private hasEnded = false;
  private readonly writing = new Set<Promise<unknown>>();
  private readonly locks = new Set<Release>();

  constructor(private readonly onWrite: () => void) {}

  guard<Port extends object>(port: Port): Port {
    const members = Object.entries(port).map(([name, member]) => {
      if (!WRITES.has(name)) return [name, member];
      const work = name === 'lock' ? (path: string) => this.keep(member(path)) : member;
      return [name, (...given: unknown[]) => this.write(() => work(...given))];
    });
    return Object.fromEntries(members);
  }

  async end(): Promise<void> {
    this.hasEnded = true;
    await Promise.allSettled(this.writing);
    await Promise.all([...this.locks].map((release) => release()));
  }

  private async write<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.hasEnded) return new Promise(() => {});
    const written = work();
    this.writing.add(written);
    this.onWrite();
    return written.finally(() => this.writing.delete(written));
  }

  private async keep(locking: Promise<Release | undefined>): Promise<Release | undefined> {
    const release = await locking;
    if (!release) return undefined;
    this.locks.add(release);
    return () => this.write(() => (this.locks.delete(release), release()));
  }
}
