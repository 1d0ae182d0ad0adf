/** Someone who goes back and forth between this many large chats must not wait for each to be read again. */
const ALWAYS_KEPT = 3;

export interface Room<Value> {
  most: number;
  /** The most that their sizes may add up to. The three last used stay, whatever their size. */
  size: number;
  sizeOf(value: Value): number;
}

/** Keeps the values of the keys that were last used, and makes the others anew when they are asked for. */
export class RecentlyUsed<Value> {
  /** Oldest first. */
  readonly kept: Map<string, Value> = new Map();

  constructor(
    private readonly room: Room<Value>,
    private readonly make: (key: string) => Value,
  ) {}

  /** A value may grow after it is given out, so each call weighs them all again. */
  get(key: string): Value {
    const { kept, room } = this;
    const value = kept.get(key) ?? this.make(key);
    kept.delete(key);
    kept.set(key, value);
    let size = [...kept.values()].reduce((sum, each) => sum + room.sizeOf(each), 0);
    for (const [oldest, dropped] of kept) {
      if (kept.size <= ALWAYS_KEPT || (kept.size <= room.most && size <= room.size)) break;
      size -= room.sizeOf(dropped);
      kept.delete(oldest);
    }
    return value;
  }
}
