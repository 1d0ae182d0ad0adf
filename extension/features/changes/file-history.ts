import type { ChangeRecord } from '../../core/edits/change-record';

/** Something that a file once held. One that has no `madeBy` came from outside the chat. */
interface State {
  hash?: string;
  parent?: State;
  madeBy?: ChangeRecord;
}

/**
 * One file's states as a tree. A change stands while it lies on the way to the current state, whichever way the user
 * took there: Revert, the drawer, a rewind or the editor's marks.
 */
export class FileHistory {
  /** The agent's changes that do not stand. */
  undone: Set<ChangeRecord> = new Set();
  /** How often the user has taken back only a part of what stands. */
  partsUndone = 0;
  private readonly states: State[];
  private current: State;
  private readonly startOf = new Map<string, State>();

  constructor(
    readonly uri: string,
    readonly path: string,
    private readonly firstHash: string | undefined,
  ) {
    this.current = { hash: firstHash };
    this.states = [this.current];
  }

  get isChanged(): boolean {
    return this.current.hash !== this.firstHash;
  }

  /** The agent's, oldest first. */
  get changes(): ChangeRecord[] {
    return this.states.flatMap(({ madeBy }) => (madeBy && !madeBy.undoes ? madeBy : []));
  }

  add(record: ChangeRecord, before: string | undefined, after: string | undefined): void {
    if (this.current.hash !== before) this.grow(before);
    this.startOf.set(record.id, this.current);
    if (!record.undoes) return this.grow(after, record);

    // Several states may hold the same bytes, so the likeliest come first.
    const meant = record.undoes.flatMap((id) => this.startOf.get(id) ?? []);
    const known = [...meant, ...this.lineage(), ...this.states.toReversed()].find(({ hash }) => hash === after);
    if (known) this.current = known;
    else this.grow(after, record);

    const standing = new Set(this.lineage().flatMap(({ madeBy }) => madeBy ?? []));
    this.undone = new Set(this.changes.filter((change) => !standing.has(change)));
    this.partsUndone = [...standing].filter(({ undoes }) => undoes).length;
  }

  private grow(hash: string | undefined, madeBy?: ChangeRecord): void {
    this.current = { hash, parent: this.current, madeBy };
    this.states.push(this.current);
  }

  private lineage(): State[] {
    const states: State[] = [];
    for (let state: State | undefined = this.current; state; state = state.parent) states.push(state);
    return states;
  }
}
