import { messageOf } from '../../../../shared/errors';
import { decodeText } from '../../../core/log/storage';
import type { InstalledPackage, Wheel } from '../interpreter';
import { chooseWheel } from './choose-wheel';
import { type Need, unmetNeeds } from './dependencies';
import type { BuiltPackage, Distribution } from './distribution';
import { Downloads, type RemoteFile } from './downloads';
import { checkMetadata, LARGEST_METADATA, requirementsIn } from './metadata';
import { isSameVersion, spell } from './names';
import type { Server } from './server';
import { listFiles } from './simple-index';

export interface Wanted extends InstalledPackage {
  server: Server;
  /** With the source `pyodide`. */
  built?: BuiltPackage;
}

interface Located {
  wanted: Wanted;
  file: RemoteFile;
  needs: Need[];
}

/** One attempt to get the wheels of some pins. It learns all that it can before it downloads them. */
export class Installation {
  private readonly downloads: Downloads;
  private readonly faults: string[] = [];
  /** What will be there afterwards. */
  private readonly present: InstalledPackage[];

  constructor(
    private readonly wanted: Wanted[],
    private readonly installed: InstalledPackage[],
    private readonly distribution: Distribution,
    private readonly signal: AbortSignal,
  ) {
    this.downloads = new Downloads(signal);
    this.present = [...installed, ...wanted];
  }

  async getWheels(): Promise<Wheel[]> {
    const located: Located[] = [];
    for (const wanted of this.wanted) {
      await this.noteFault(wanted, async () => {
        if (!this.isInstalled(wanted)) located.push(await this.locate(wanted));
      });
    }
    this.refuseUnlessMet(located.flatMap(({ needs }) => needs));

    const wheels: Wheel[] = [];
    const needs: Need[] = [];
    for (const { wanted, file } of located) {
      await this.noteFault(wanted, async () => {
        const { bytes, metadata = '' } = await this.downloads.get(file);
        const { name, version, source } = wanted;
        // The hash covers this METADATA, and not the copy that the index offered.
        needs.push(...this.needsIn(metadata, wanted));
        wheels.push({ name, version, source, fileName: file.fileName, bytes });
      });
      if (this.faults.length) break;
    }
    this.refuseUnlessMet(needs);
    return wheels;
  }

  private isInstalled({ name, version }: Wanted): boolean {
    const other = this.installed.find((each) => each.name === name);
    if (other && !isSameVersion(other.version, version)) {
      throw new Error(`Version ${other.version} is already installed. Reset Python first.`);
    }
    return Boolean(other);
  }

  private async locate(wanted: Wanted): Promise<Located> {
    const { name, server, built } = wanted;
    if (built) {
      const file = { ...built, server, url: new URL(built.fileName, server.base) };
      return { wanted, file, needs: built.depends.map((each) => ({ of: name, name: each, range: '' })) };
    }
    const file = { ...chooseWheel(wanted, await listFiles(server, name, this.signal), this.distribution), server };
    const offered = file.hasMetadata ? await this.metadataBeside(file) : undefined;
    const metadata = offered ?? (await this.downloads.get(file)).metadata ?? '';
    return { wanted, file, needs: this.needsIn(metadata, wanted) };
  }

  /** Some mirrors announce it without having it. The wheel is read then. */
  private async metadataBeside({ server, url }: RemoteFile): Promise<string | undefined> {
    const beside = new URL(url);
    beside.pathname += '.metadata';
    const answer = await server.get(beside, LARGEST_METADATA, this.signal).catch(() => undefined);
    return answer?.bytes && decodeText(answer.bytes);
  }

  private needsIn(metadata: string, wanted: Wanted): Need[] {
    if (!wanted.built) checkMetadata(metadata, wanted, this.distribution);
    const needs = requirementsIn(metadata, this.distribution).map((each) => ({ ...each, of: wanted.name }));
    if (!wanted.built) return needs;
    // Among Pyodide's own builds its lock file decides, so the ranges bind only what comes from the index.
    return needs.filter((need) => this.present.some(({ name, source }) => name === need.name && source === 'index'));
  }

  private async noteFault(wanted: Wanted, step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      this.faults.push(`${spell(wanted)}: ${messageOf(error)}`);
    }
    this.signal.throwIfAborted();
  }

  private refuseUnlessMet(needs: Need[]): void {
    const faults = [...this.faults, ...unmetNeeds(needs, this.present, this.distribution)];
    if (faults.length) throw new Error(['Nothing was installed.', ...faults].join('\n'));
  }
}
