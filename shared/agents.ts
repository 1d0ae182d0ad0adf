import * as z from 'zod';

/** A message that has left, or may have. It is stored first, so that no reload sends it twice. */
const sent = z.object({
  /** Tells the same request, made again, from a new one. */
  key: z.string(),
  messageId: z.string(),
  taskId: z.string().optional(),
  /** Marks the question that it answers, which the task goes on showing for a moment. */
  answers: z.string().optional(),
  /** Digests of the artifacts that the task had by then, which are no part of the answer. */
  earlier: z.array(z.string()).optional(),
  isDone: z.boolean().optional(),
});
export type Sent = z.infer<typeof sent>;

/** What one chat and one agent have going. */
const thread = z.object({
  contextId: z.string().optional(),
  /** The task that waits for an answer. */
  askingTask: z.string().optional(),
  /** Another origin that the card names, and that the user has agreed to. */
  agreedOrigin: z.string().optional(),
  sent: sent.optional(),
});
export type Thread = z.infer<typeof thread>;

const route = z.object({
  name: z.string(),
  label: z.string(),
  skill: z.object({ id: z.string(), name: z.string() }).optional(),
});
export type Route = z.infer<typeof route>;

export const agentState = z.object({
  /** Who gets the chat's messages in place of the model. */
  route: route.optional(),
  /** By the address of the agent's card. */
  threads: z.record(z.string(), thread).optional(),
});

export interface AgentSkill {
  id: string;
  name: string;
  description: string;
  tags: string[];
  examples: string[];
}

export interface AgentInfo {
  name: string;
  label: string;
  origin: string;
  description: string;
  skills: AgentSkill[];
  /** Why its card could not be read. */
  problem?: string;
}

export interface AgentListing {
  agents: AgentInfo[];
  /** Entries of the setting that were left out, each with its cause. */
  skipped: string[];
}

/** The data of a card of kind `remote-agent`, or `routed-agent` where the answer is a reply of its own. */
export interface AgentCardData {
  origin: string;
  /** Its start. Absent where it is the user's own message. */
  message?: string;
  files: { name: string; bytes: number }[];
  /** Attachments that stay here, each with its cause. */
  withheld: string[];
  /** The end of the answer so far. */
  answer?: string;
  /** `problem` says why it was not offered for review. */
  returned?: { name: string; blob: string; problem?: string }[];
}
