import type { Holdings, ModelFile } from '../../../../shared/embedded';

// Files are kept in the browser's Cache Storage in pieces, so that a download can go on from where it broke off.
// Each piece is stored whole or not at all, under its folder, its file's name and its offset.

const CACHE = 'outrigger-models-v1';
const ORIGIN = 'https://models.outrigger.invalid/';
/** No file has this name. The entry lists the folder's files. */
const SEAL = '';

interface Piece {
  key: Request;
  folder: string;
  name: string;
  offset: number;
  size: number;
}

export async function putPiece(folder: string, name: string, offset: number, bytes: Blob): Promise<void> {
  const query = new URLSearchParams({ folder, name, offset: String(offset), size: String(bytes.size) });
  await (await caches.open(CACHE)).put(`${ORIGIN}?${query}`, new Response(bytes));
}

export function putSeal(folder: string, files: ModelFile[]): Promise<void> {
  return putPiece(folder, SEAL, 0, new Blob([JSON.stringify(files)]));
}

export async function holdingsOf(folder: string): Promise<Holdings> {
  const held: Holdings['held'] = {};
  for (const { name, size } of await unbrokenPieces(folder)) held[name] = (held[name] ?? 0) + size;
  const files = await sealedFiles(folder);
  const isWhole = files?.every(({ name, size }) => (held[name] ?? 0) === size);
  return { held, seal: files && isWhole ? { isHashed: files.every(({ hash }) => hash) } : undefined };
}

/** The blob stays on disk until it is read. */
export async function readFile(folder: string, name: string): Promise<Blob> {
  const cache = await caches.open(CACHE);
  const parts: Blob[] = [];
  for (const { key } of (await unbrokenPieces(folder)).filter((piece) => piece.name === name)) {
    parts.push((await (await cache.match(key))?.blob()) ?? new Blob());
  }
  return new Blob(parts);
}

/** By their names. */
export async function readFolder(folder: string): Promise<Map<string, Blob>> {
  const files = await sealedFiles(folder);
  if (!files) throw new Error('Its downloaded files have been removed.');
  return new Map(await Promise.all(files.map(async ({ name }) => [name, await readFile(folder, name)] as const)));
}

/** Removes one file, or all. */
export async function discard(folder: string, name?: string): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const piece of await allPieces()) {
    if (piece.folder === folder && (name === undefined || piece.name === name)) await cache.delete(piece.key);
  }
}

export async function folderSizes(): Promise<Record<string, number>> {
  const sizes: Record<string, number> = {};
  for (const { folder, size } of await allPieces()) sizes[folder] = (sizes[folder] ?? 0) + size;
  return sizes;
}

async function sealedFiles(folder: string): Promise<ModelFile[] | undefined> {
  const text = await (await readFile(folder, SEAL)).text();
  return text ? JSON.parse(text) : undefined;
}

/** Those that follow one another from each file's start. Another window may have left others. */
async function unbrokenPieces(folder: string): Promise<Piece[]> {
  const ends = new Map<string, number>();
  const pieces = (await allPieces()).filter((piece) => piece.folder === folder);
  return pieces
    .sort((a, b) => a.offset - b.offset || b.size - a.size)
    .filter(({ name, offset, size }) => offset === (ends.get(name) ?? 0) && ends.set(name, offset + size));
}

async function allPieces(): Promise<Piece[]> {
  return (await (await caches.open(CACHE)).keys()).map((key) => {
    const { folder = '', name = '', offset, size } = Object.fromEntries(new URL(key.url).searchParams);
    return { key, folder, name, offset: Number(offset), size: Number(size) };
  });
}
