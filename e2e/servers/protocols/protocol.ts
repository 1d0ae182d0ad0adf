import type * as z from 'zod';
import type { Dialect, ErrorReply, FillProtocolName, ProtocolName, ReceivedRequest, Reply } from '../script';

/** One event of a stream, with the piece of the reply that it carries. */
export interface Frame {
  event: object | string | Uint8Array;
  piece?: string;
}

/** A scripted reply with its defaults filled in. */
export interface Turn {
  /** Counts the server's replies, to keep ids unique. */
  serial: number;
  reasoning: string;
  text: string;
  calls: { id: string; name: string; arguments: string }[];
  finish: Reply['finish'];
  inputTokens: number;
  outputTokens: number;
  cachedTokens?: number;
  cost?: number;
  /** One frame for each small piece of a text. */
  stream(text: string, eventFor: (piece: string) => object): Frame[];
}

export interface Protocol {
  name: ProtocolName | FillProtocolName;
  contentType: string;
  /** Throws a `Rejection`, or returns the encoder of this request's reply. */
  accept(request: ReceivedRequest, dialects: Dialect[]): (turn: Turn) => Frame[];
  /** Absent where the service cuts the prompt and says nothing. */
  tooLong?(tokens: number, window: number): Rejection;
  serialize(event: object): string;
  errorBody(error: ErrorReply): object;
}

export class Rejection extends Error {
  readonly reply: ErrorReply;

  constructor(message: string, details: Partial<ErrorReply> = {}) {
    super(message);
    this.reply = { status: 400, message, ...details };
  }
}

export function demand(condition: unknown, message: string, details?: Partial<ErrorReply>): asserts condition {
  if (!condition) throw new Rejection(message, details);
}

export function parseBody<Schema extends z.ZodType>(schema: Schema, body: unknown): z.infer<Schema> {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  throw new Rejection(result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`).join('; '));
}

export function serializeNamedEvent(event: object): string {
  return `event: ${'type' in event ? String(event.type) : 'message'}\ndata: ${JSON.stringify(event)}\n\n`;
}
