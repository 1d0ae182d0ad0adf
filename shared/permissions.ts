import * as z from 'zod';

export const approvalMode = z.enum(['ask', 'auto']);
export type ApprovalMode = z.infer<typeof approvalMode>;

export const ruleAction = z.enum(['allow', 'ask', 'deny']);
export type RuleAction = z.infer<typeof ruleAction>;

/** How far a chat's tools reach, where that is not the workspace. */
export const scope = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('file'), uri: z.string(), path: z.string() }),
  z.object({ kind: z.literal('machine') }),
]);
export type Scope = z.infer<typeof scope>;

/** The part of a proposal that the user took. Files and hunks go by their position in it. */
const review = z.object({
  proposal: z.string(),
  rejectedFiles: z.array(z.int().min(0)),
  rejectedHunks: z.array(z.object({ file: z.int().min(0), hunk: z.int().min(0) })),
});
export type Review = z.infer<typeof review>;

/** The user's answer to a call that waits. */
export const decision = z.object({
  allowed: z.boolean(),
  /** For the model. */
  reason: z.string().optional(),
  /** Not allowed as it is, but wanted again with what `reason` says. */
  revises: z.boolean().optional(),
  /** Gives the tool's later calls the same answer. */
  remember: z.enum(['chat', 'always']).optional(),
  review: review.optional(),
  /** What the user entered on the card, for the tool to check. */
  answer: z.unknown().optional(),
});
export type Decision = z.infer<typeof decision>;
