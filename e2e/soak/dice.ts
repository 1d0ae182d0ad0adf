/** Chance that a seed repeats. */
export class Dice {
  constructor(private state: number) {}

  /** From 0 up to, but not including, `count`. */
  below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  /** One of the keys, each as likely as its weight. */
  choose<Key extends string>(weights: Record<Key, number>): Key {
    const entries = Object.entries(weights) as [Key, number][];
    return this.pick(entries.flatMap(([key, weight]) => Array<Key>(weight).fill(key)));
  }
}
