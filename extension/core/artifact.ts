import type { ArtifactCardData } from '../../shared/artifacts';
import { decodeText } from './log/storage';
import { head } from './text';
import type { Blobs } from './tool';

const INLINE_CHARACTERS = 4000;

/** The data for a document's card. */
export async function storeArtifact(blobs: Blobs, markdown: string): Promise<ArtifactCardData> {
  if (markdown.length <= INLINE_CHARACTERS) return { markdown };
  const start = head(markdown, INLINE_CHARACTERS);
  const lineEnd = start.lastIndexOf('\n');
  return {
    markdown: lineEnd > INLINE_CHARACTERS / 2 ? start.slice(0, lineEnd) : start,
    blob: await blobs.put(markdown),
  };
}

export async function readArtifact(blobs: Blobs, { markdown, blob }: ArtifactCardData): Promise<string> {
  return blob ? decodeText(await blobs.get(blob)) : markdown;
}
