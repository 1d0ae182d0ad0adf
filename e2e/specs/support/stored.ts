import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, type VsCode } from '../../harness';

const ENDINGS = { log: '.jsonl', draft: 'draft.json' };

/** Text shows a moment before it is stored, and on the web host a reload could come in between. */
export async function untilStored({ userDataDir }: VsCode, place: keyof typeof ENDINGS, text: string): Promise<void> {
  const root = join(userDataDir, 'User/workspaceStorage');
  await expect(async () => {
    const names = (await readdir(root, { recursive: true })).filter((name) => name.endsWith(ENDINGS[place]));
    const contents = await Promise.all(names.map((name) => readFile(join(root, name), 'utf8')));
    expect(contents.join('')).toContain(text);
  }).toPass({ timeout: 30_000 });
}
