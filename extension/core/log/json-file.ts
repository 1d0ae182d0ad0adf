import type * as z from 'zod';
import { objectIn, parseJson } from '../json';
import { decodeText, encodeText, type Storage } from './storage';

/** The version of every stored file. See docs/storage.md. */
export const FORMAT_VERSION: number = 1;

/** A small file that is always written whole. Of the values that arrive during a write, only the last is written. */
export class JsonFile<Value extends object> {
  private next?: Value;
  private writing?: Promise<void>;

  constructor(
    private readonly storage: Storage,
    private readonly path: string,
    private readonly schema: z.ZodType<Value>,
  ) {}

  /** Undefined when the file is missing or damaged. */
  async read(): Promise<Value | undefined> {
    await this.settled();
    return this.schema.safeParse(parseJson(decodeText(await this.storage.read(this.path)))).data;
  }

  /** Whether a later release wrote the file, which must then stay as it is. */
  async isNewer(): Promise<boolean> {
    const { version } = objectIn(decodeText(await this.storage.read(this.path)));
    return typeof version === 'number' && version > FORMAT_VERSION;
  }

  write(value: Value): Promise<void> {
    this.next = value;
    return (this.writing ??= this.drain());
  }

  /** Waits for writes in progress. Their failure has gone to those who asked for them. */
  async settled(): Promise<void> {
    await this.writing?.catch(() => {});
  }

  private async drain(): Promise<void> {
    try {
      while (this.next) {
        const text = JSON.stringify({ version: FORMAT_VERSION, ...this.next });
        this.next = undefined;
        await this.storage.write(this.path, encodeText(text));
      }
    } finally {
      this.writing = undefined;
    }
  }
}
