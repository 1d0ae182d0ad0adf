import * as z from 'zod';
import type { ReviewDraft } from '../../../../../shared/github-review';

export const reviewEvent = z.enum(['COMMENT', 'APPROVE', 'REQUEST_CHANGES']);
export const side = z.enum(['LEFT', 'RIGHT']);

const change = z.object({ revision: z.int(), by: z.enum(['user', 'agent']) });
const reference = z.object({
  kind: z.enum(['pull-request', 'patch', 'conversation', 'checks', 'agent']),
  label: z.string(),
});

const comment = z.object({
  id: z.string(),
  path: z.string(),
  side,
  startLine: z.int(),
  line: z.int(),
  hunkDigest: z.string(),
  excerpt: z.array(
    z.object({
      oldLine: z.int().optional(),
      newLine: z.int().optional(),
      text: z.string(),
      isCut: z.boolean().optional(),
    }),
  ),
  body: z.string(),
  suggestion: z.string().optional(),
  evidence: z.array(z.string()),
  isOmitted: z.boolean(),
  isOutdated: z.boolean(),
  changed: change,
});

const sent = z.object({ revision: z.int(), at: z.string() });

export const reviewDraft = z.object({
  id: z.string(),
  revision: z.int(),
  pull: z.object({ repository: z.string(), number: z.int(), title: z.string(), url: z.string(), head: z.string() }),
  event: reviewEvent,
  eventChanged: change,
  summary: z.string(),
  summaryChanged: change,
  comments: z.array(comment),
  policy: z.array(
    z.object({
      kind: z.enum(['human-guide', 'agent-guide', 'agents-md', 'skill', 'generic']),
      label: z.string(),
      digest: z.string(),
    }),
  ),
  evidence: z.array(reference),
  staleReason: z.string().optional(),
  delivery: z
    .discriminatedUnion('state', [
      sent.extend({ state: z.literal('unknown') }),
      sent.extend({ state: z.literal('submitted'), reviewId: z.int(), url: z.string(), copies: z.int().optional() }),
    ])
    .optional(),
}) satisfies z.ZodType<ReviewDraft>;

/** A submission that left without an answer, and what tells its review from any other. */
const attempt = sent.extend({
  login: z.string(),
  head: z.string(),
  event: reviewEvent,
  summary: z.string(),
  earlierReviews: z.array(z.int()),
});
export type Attempt = z.infer<typeof attempt>;

const storedDraft = reviewDraft.extend({
  /** Of the GitHub that it was written for. */
  apiUrl: z.string(),
  attempts: z.array(attempt),
});
export type StoredDraft = z.infer<typeof storedDraft>;

export const draftsFile = z.object({
  drafts: z.array(storedDraft),
  /** What the agent has read of one commit of a pull request, for the draft that follows. */
  readings: z.array(z.object({ url: z.string(), head: z.string(), evidence: z.array(reference) })),
});
export type DraftsFile = z.infer<typeof draftsFile>;
