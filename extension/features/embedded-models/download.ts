import { byteSize } from '../../../shared/amounts';
import type { Holdings, ModelFile } from '../../../shared/embedded';
import { Failure } from '../../core/failure';
import type { Job } from './job';
import type { PageWorker } from './page-workers';
import { readPieces } from './read-pieces';
import type { Source } from './source';

/** A source that the page does not hold whole. */
export interface Lack {
  source: Source;
  files: ModelFile[];
  held: Holdings['held'];
}

/** Contacts no server for what is already held, so a downloaded model works offline. */
export async function findLacks(store: PageWorker, sources: Source[], { signal }: Job): Promise<Lack[]> {
  const lacks: Lack[] = [];
  for (const source of sources) {
    const { seal, held } = await store.call('inspect', { folder: source.folder }, signal);
    if (!seal) lacks.push({ source, held, files: await source.list(signal) });
  }
  return lacks;
}

export function bytesOf(lacks: Lack[]): { total: number; missing: number } {
  const sum = (count: (file: ModelFile, lack: Lack) => number) =>
    lacks.flatMap((lack) => lack.files.map((file) => count(file, lack))).reduce((a, b) => a + b, 0);
  return {
    total: sum(({ size }) => size),
    missing: sum(({ name, size }, { held }) => Math.max(size - (held[name] ?? 0), 0)),
  };
}

export async function download(store: PageWorker, lacks: Lack[], job: Job): Promise<void> {
  const { signal, emit } = job;
  const { total, missing } = bytesOf(lacks);
  let done = total - missing;
  const show = () =>
    emit({ type: 'progress', stage: 'Downloading the model', amount: `${byteSize(done)} of ${byteSize(total)}` });

  for (const { source, files, held } of lacks) {
    for (const file of files) {
      const { name, size } = file;
      let offset = held[name] ?? 0;
      if (offset >= size) continue;
      show();
      for await (const bytes of readPieces(`${source.base}/${name}`, file, offset, signal)) {
        await store.call('append', { folder: source.folder, name, offset, bytes }, signal);
        offset += bytes.length;
        done += bytes.length;
        show();
      }
    }
    await seal(store, source, files, job);
  }
}

async function seal(store: PageWorker, { folder, base }: Source, files: ModelFile[], job: Job): Promise<void> {
  const damaged = await store.call('seal', { folder, files }, job.signal, (update) => {
    if (update.type !== 'progress') return;
    const amount = `${byteSize(update.done)} of ${byteSize(update.total)}`;
    job.emit({ type: 'progress', stage: 'Checking the download', amount });
  });
  if (damaged.length === 0) return;
  throw new Failure(`The download of ${damaged.join(', ')} from ${new URL(base).host} is damaged.`, {
    detail: 'It does not match its checksum and has been discarded. Retry downloads it again.',
  });
}
