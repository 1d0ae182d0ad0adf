import { sha256 } from '../../../core/hash';
import { LIMITS } from '../limits';
import { inspectWheel } from './metadata';
import type { Server } from './server';

const MIB = 2 ** 20;
const UNPACKED_BYTES = 512 * MIB;

export interface RemoteFile {
  server: Server;
  url: URL;
  fileName: string;
  sha256: string;
}

export interface Download {
  bytes: Uint8Array;
  metadata: string | undefined;
}

/** The wheels of one installation, which share its limits. Each is fetched once, and one at a time. */
export class Downloads {
  private readonly done = new Map<RemoteFile, Download>();
  private bytesLeft = LIMITS.installBytes;
  private unpackedBytesLeft = UNPACKED_BYTES;

  constructor(private readonly signal: AbortSignal) {}

  async get(file: RemoteFile): Promise<Download> {
    const download = this.done.get(file) ?? (await this.fetch(file));
    this.done.set(file, download);
    return download;
  }

  private async fetch({ server, url, fileName, sha256: expected }: RemoteFile): Promise<Download> {
    const answer = await server.get(url, this.bytesLeft, this.signal);
    if (!answer) throw new Error(`${url.host} does not have ${fileName}. ${server.advice}`);
    const { bytes } = answer;
    if (!bytes) throw new Error(`It is too large: one installation can download ${LIMITS.installBytes / MIB} MiB.`);
    this.bytesLeft -= bytes.length;
    if ((await sha256(bytes)) !== expected) {
      throw new Error(`${fileName} from ${url.host} has the wrong SHA-256 hash, so it is damaged or was replaced.`);
    }
    const { unpackedBytes, metadata } = inspectWheel(bytes);
    if (unpackedBytes > this.unpackedBytesLeft) {
      throw new Error(`It is too large: one installation can unpack ${UNPACKED_BYTES / MIB} MiB.`);
    }
    this.unpackedBytesLeft -= unpackedBytes;
    return { bytes, metadata };
  }
}
