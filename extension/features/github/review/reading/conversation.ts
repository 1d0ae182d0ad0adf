import * as z from 'zod';
import { readList } from '../../connection/replies';
import type { Connection } from '../../parts';
import { passage, type Line } from './passages';
import { author, pullParameters, type Target } from './pull';
import type { Reading } from './target';

const MOST_OF_A_KIND = 300;

const remark = z.object({ id: z.int(), user: author, body: z.string().nullish() });
const review = remark.extend({ state: z.string(), commit_id: z.string().nullable() });
const inlineComment = remark.extend({
  path: z.string(),
  line: z.int().nullish(),
  side: z.string().nullish(),
  subject_type: z.string().nullish(),
  in_reply_to_id: z.int().nullish(),
});

export type PostedReview = z.infer<typeof review>;

/** The oldest first. */
export function readReviews(
  connection: Connection,
  target: Target,
  most: number,
): Promise<{ items: PostedReview[]; isTruncated: boolean }> {
  const route = 'GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews';
  return readList(connection, route, pullParameters(target), z.array(review), most);
}

export async function readConversation({ connection, diagnostics }: Reading, target: Target): Promise<Line[]> {
  const { owner, repo, number } = target;
  const list = <Item>(path: string, parameters: Record<string, unknown>, item: z.ZodType<Item>) =>
    readList(connection, `GET /repos/{owner}/{repo}/${path}/comments`, parameters, z.array(item), MOST_OF_A_KIND);
  const [comments, reviews, inline] = await Promise.all([
    list('issues/{issue_number}', { owner, repo, issue_number: number }, remark),
    readReviews(connection, target, MOST_OF_A_KIND),
    list('pulls/{pull_number}', pullParameters(target), inlineComment),
  ]);
  for (const [kind, { isTruncated }] of Object.entries({ comments, reviews, 'inline comments': inline })) {
    const message = `Only the first ${MOST_OF_A_KIND} ${kind} were read.`;
    if (isTruncated) diagnostics.push({ code: 'list-truncated', message });
  }
  const said = (what: string, { id, user, body }: z.infer<typeof remark>) =>
    passage(`### ${what}, by ${user?.login ?? 'a deleted account'} (id ${id})`, body ?? '');
  return [
    ...comments.items.flatMap((one) => said('Comment', one)),
    ...reviews.items.flatMap((one) => said(`Review, ${one.state}`, one)),
    ...inline.items.flatMap((one) => said(placeOf(one), one)),
  ];
}

function placeOf({ path, line, side, subject_type: subject, in_reply_to_id: parent }: z.infer<typeof inlineComment>) {
  if (parent) return `Reply to ${parent}`;
  if (subject === 'file') return `On ${path}`;
  return `On ${path} ${line ? `${side === 'LEFT' ? 'L' : 'R'}${line}` : '(outdated)'}`;
}
