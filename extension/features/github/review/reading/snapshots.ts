import type { Connection } from '../../parts';
import { readSnapshot, targetOf, type ChangedFile, type Pull, type Snapshot } from './pull';

/** Keeps the files of the last pull request, so that paging through a large one does not use up the rate limit. */
export class Snapshots {
  private last?: { key: string; files: ChangedFile[] };

  async of(connection: Connection, pull: Pull): Promise<Snapshot> {
    return this.last?.key === keyOf(connection, pull) ? { pull, files: this.last.files } : this.fresh(connection, pull);
  }

  async fresh(connection: Connection, pull: Pull): Promise<Snapshot> {
    const snapshot = await readSnapshot(connection, pull);
    this.last = { key: keyOf(connection, pull), files: snapshot.files };
    return snapshot;
  }
}

function keyOf({ apiUrl }: Connection, pull: Pull): string {
  return JSON.stringify([apiUrl, targetOf(pull), pull.head.sha, pull.base.sha]);
}
