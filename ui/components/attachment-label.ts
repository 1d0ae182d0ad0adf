import type { Attachment } from '../../shared/attachments';

/** The two parts of a chip's text, such as `app.ts` and `:3-9`. */
export function labelOf({ path, lines }: Pick<Attachment, 'path' | 'lines'>): { name: string; range: string } {
  const range = lines ? `:${[...new Set([lines.start, lines.end])].join('-')}` : '';
  return { name: path.slice(path.lastIndexOf('/') + 1), range };
}
