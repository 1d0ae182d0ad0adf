/** Keeps the values of the keys that were last used, and makes the others anew when they are asked for. */
export class RecentlyUsed<Value> {
  private readonly values = new Map<string, Value>();

  constructor(
    private readonly most: number,
    private readonly make: (key: string) => Value,
  ) {}

  get(key: string): Value {
    const value = this.values.get(key) ?? this.make(key);
    this.values.delete(key);
    this.values.set(key, value);
    if (this.values.size > this.most) this.values.delete(this.values.keys().next().value!);
    return value;
  }
}
