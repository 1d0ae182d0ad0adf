import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  ElicitRequestSchema,
  PromptListChangedNotificationSchema,
  ResourceListChangedNotificationSchema,
  ToolListChangedNotificationSchema,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { version } from '../../../../package.json';
import { unlessAborted } from '../../../core/abort';
import type { Address, ConnectOptions } from './port';
import { Questions } from './questions';

export interface Wire extends Transport {
  /** The request of ours during which the server made this one, where the transport can tell. */
  causeOf?(request: RequestId): object | undefined;
}

/** A way to reach one server. */
export interface Line {
  transport: Address['transport'];
  /** Each wire carries one session. */
  open(): Wire;
  /** Whether the server has forgotten the session, and so did not run the request. */
  isExpiry?(error: unknown): boolean;
  /** Why the wire closed by itself. */
  ending(): string;
  /** Never to be shown. */
  secrets: Set<string>;
}

export interface Session {
  client: Client;
  questions: Questions;
  /** How many requests wait for their answer. */
  busy: number;
}

/** The SDK's default makes code from a schema, which a content security policy forbids. */
export const validators: CfWorkerJsonSchemaValidator = new CfWorkerJsonSchemaValidator();

const START_MS = 120_000;

export async function openSession(
  line: Line,
  { signal, onListChanged }: Pick<ConnectOptions, 'signal' | 'onListChanged'>,
): Promise<Session> {
  signal.throwIfAborted();
  const client = new Client(
    { name: 'outrigger', title: 'Outrigger', version },
    { capabilities: { elicitation: { form: { applyDefaults: true } } }, jsonSchemaValidator: validators },
  );
  const wire = line.open();
  const questions = new Questions();
  client.setRequestHandler(ElicitRequestSchema, ({ params }, extra) =>
    questions.ask(params, wire.causeOf?.(extra.requestId), extra.signal),
  );
  client.setNotificationHandler(ToolListChangedNotificationSchema, () => onListChanged('tools'));
  client.setNotificationHandler(ResourceListChangedNotificationSchema, () => onListChanged('resources'));
  client.setNotificationHandler(PromptListChangedNotificationSchema, () => onListChanged('prompts'));

  // The SDK would send a cancellation, which the protocol forbids here, and its limit leaves out the opening of a stream.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new Error('The server did not answer within two minutes.')), START_MS);
  try {
    await unlessAborted(client.connect(wire, { timeout: 2 * START_MS }), AbortSignal.any([signal, late.signal]));
    return { client, questions, busy: 0 };
  } catch (error) {
    await wire.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
