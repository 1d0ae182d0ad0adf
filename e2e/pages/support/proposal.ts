import * as z from 'zod';
import { diffTexts } from '../../../extension/core/edits/hunks';
import { storeProposal, type ProposedFile } from '../../../extension/core/edits/proposal';
import type { PreparedCall, Tool, ToolContext } from '../../../extension/core/tool';
import type { Review } from '../../../shared/permissions';

export const code = (lines: number, name = 'value'): string =>
  Array.from({ length: lines }, (_, line) => `export const ${name}${line} = compute('item', ${line});\n`).join('');

export function edited(path: string, before: string, after: string, more?: Partial<ProposedFile>): ProposedFile {
  return {
    action: before ? 'edit' : 'create',
    path,
    before,
    after,
    isAdjustable: true,
    ...diffTexts(before, after),
    ...more,
  };
}

/** Each has 20,000 changed lines. */
export const LARGE_CHANGES: Record<string, () => ProposedFile[]> = {
  '200 files': () =>
    Array.from({ length: 200 }, (_, file) => edited(`src/part${file}.ts`, code(50), code(50, 'other'))),
  'one hunk': () => [edited('src/all.ts', '', code(20_000))],
};

/** `files_change` proposes these files. It writes none, and keeps the reviews that it is run with. */
export function proposingTool(proposed: ProposedFile[]): Tool & { reviews: (Review | undefined)[] } {
  const reviews: (Review | undefined)[] = [];
  const offer = async (files: ProposedFile[], { blobs }: ToolContext): Promise<PreparedCall> => ({
    title: 'Change files',
    card: await storeProposal(files, blobs),
    amend: (at, text, context) => offer(files.with(at, edited(files[at]!.path, files[at]!.before!, text)), context),
    run: async (_, review) => ({ content: `Run ${reviews.push(review)}.` }),
  });
  const prepare: Tool['prepare'] = (_, context) => offer(proposed, context);
  return {
    name: 'files/change',
    description: 'Change files.',
    effect: 'write',
    schema: z.object({}),
    prepare,
    reviews,
  };
}
