import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Files, writeFiles } from './files';

/** An unpacked extension: the path of its folder, or its files. The Web Worker host needs a `browser` entry. */
export type ExtraExtension = string | Files;

/** Puts the extension into `folder`, lists it as installed, and returns its id. */
export async function addExtension(userDataDir: string, folder: string, source: ExtraExtension): Promise<string> {
  if (typeof source === 'string') await cp(source, folder, { recursive: true });
  else await writeFiles(folder, source);

  const { publisher, name, version } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const id = `${publisher}.${name}`;
  const listFile = join(userDataDir, 'extensions', 'extensions.json');
  const installed: unknown[] = JSON.parse(await readFile(listFile, 'utf8'));
  const entry = { identifier: { id }, version, location: { $mid: 1, scheme: 'file', path: folder } };
  await writeFile(listFile, JSON.stringify([...installed, entry]));
  return id;
}
