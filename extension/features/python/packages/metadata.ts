import { unzipSync } from 'fflate/browser';
import { decodeText } from '../../../core/log/storage';
import { oneLine } from '../../../core/text';
import type { Distribution } from './distribution';
import { markerHolds, markerValues } from './markers';
import { isInRange, isSameVersion, NAME, normalizeName, type Pin } from './names';

export const LARGEST_METADATA: number = 4 * 2 ** 20;
const LONGEST_REQUIREMENT = 1000;

export interface Requirement {
  /** Normalized. */
  name: string;
  /** Such as `>=1.5,<2`. Empty for any version. */
  range: string;
}

/** Reads the archive's directory, and unpacks only METADATA. Python unpacks no more of a file than is declared there. */
export function inspectWheel(bytes: Uint8Array): { unpackedBytes: number; metadata: string | undefined } {
  const paths: string[] = [];
  let unpackedBytes = 0;
  let found = 0;
  let metadata: Uint8Array | undefined;
  try {
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        paths.push(name);
        unpackedBytes += originalSize;
        return /^[^/]+\.dist-info\/METADATA$/.test(name) && ++found === 1 && originalSize <= LARGEST_METADATA;
      },
    });
    metadata = found === 1 ? Object.values(files)[0] : undefined;
  } catch (cause) {
    throw new Error('Its wheel is not a readable archive.', { cause });
  }
  if (paths.some((path) => path.startsWith('/') || path.split('/').includes('..'))) {
    throw new Error('Its wheel holds a path that leads out of the packages’ folder.');
  }
  return { unpackedBytes, metadata: metadata && decodeText(metadata) };
}

/** Throws unless the METADATA is the pin's own and allows this Python. */
export function checkMetadata(metadata: string, pin: Pin, { pythonVersion }: Distribution): void {
  const field = (name: string) => fieldsOf(metadata, name)[0] ?? '';
  if (normalizeName(field('name')) !== pin.name || !isSameVersion(field('version'), pin.version)) {
    throw new Error('Its wheel does not describe itself as this package and version.');
  }
  if (!isInRange(pythonVersion, field('requires-python'))) {
    throw new Error(
      `Its wheel is not for Python ${pythonVersion}: it needs ${oneLine(field('requires-python'), 100)}.`,
    );
  }
}

/** Those that apply in Pyodide. */
export function requirementsIn(metadata: string, distribution: Distribution): Requirement[] {
  const values = markerValues(distribution);
  return fieldsOf(metadata, 'requires-dist').flatMap((text) => {
    try {
      return parseRequirement(text, values) ?? [];
    } catch (cause) {
      throw new Error(`Its dependency ${JSON.stringify(oneLine(text, 200))} cannot be read.`, { cause });
    }
  });
}

function parseRequirement(text: string, values: Map<string, string>): Requirement | undefined {
  const name = NAME.exec(text)?.[0];
  if (!name || text.length > LONGEST_REQUIREMENT) throw new Error('It is no requirement.');
  const [wanted = '', ...marker] = text.slice(name.length).split(';');
  if (marker.length && !markerHolds(marker.join(';'), values)) return undefined;
  // Extras, brackets and an address are dropped: an address is never followed.
  return { name: normalizeName(name), range: wanted.replace(/\[.*?\]|@.*|[\s()]/g, '') };
}

/** The file is in the form of an e-mail, whose body is the description. */
function fieldsOf(metadata: string, name: string): string[] {
  const [header = ''] = metadata.split(/\r?\n\r?\n/, 1);
  return header
    .split(/\r?\n(?![ \t])/)
    .filter((line) => line.toLowerCase().startsWith(`${name}:`))
    .map((line) =>
      line
        .slice(name.length + 1)
        .replace(/\s+/g, ' ')
        .trim(),
    );
}
