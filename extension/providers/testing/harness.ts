import { onTestFinished } from 'vitest';
import { startModelServer } from '../../../e2e/servers/model-server';
import type { ServerOptions } from '../../../e2e/servers/script';
import { Failure } from '../../core/failure';
import type { AnsweredCall, AssistantMessage, Message, ModelEnd, ModelEvent, ModelRequest } from '../../core/model';
import { normalizeEndpoint } from '../endpoint';
import { httpProviders } from '../index';
import type { Connection, ModelSettings } from '../provider';

const providerOf = {
  chat: 'openai-compatible',
  responses: 'openai-compatible',
  anthropic: 'anthropic',
  ollama: 'ollama',
} as const;
export const protocols = ['chat', 'responses', 'anthropic', 'ollama'] as const;

export const readTool = {
  name: 'read',
  description: 'Reads a file.',
  parameters: { type: 'object', properties: { path: { type: 'string' }, lines: { type: 'integer' } } },
};

export const user = (text: string): Message => ({ role: 'user', text });

/** A past reply, by another model, that made these calls. */
export function called(...calls: Partial<AnsweredCall>[]): AssistantMessage {
  const base = { id: 'a', name: 'read', arguments: '{}', result: 'ok', failed: false };
  return { role: 'assistant', text: '', calls: calls.map((call) => ({ ...base, ...call })) };
}

interface Setup {
  server?: ServerOptions;
  settings?: Partial<ModelSettings>;
  connection?: Partial<Connection>;
  /** Typed after the server's origin. */
  path?: string;
}

/** The real adapter, connected to a loopback server that closes with the test. */
export async function setUp(protocol: (typeof protocols)[number], setup: Setup = {}) {
  const server = await startModelServer(setup.server);
  onTestFinished(() => server.close());
  const kind = providerOf[protocol];
  const provider = await httpProviders[kind]();
  const endpoint = normalizeEndpoint(kind, server.origin + (setup.path ?? ''));
  const connection = { provider: kind, endpoint, headers: {}, ...setup.connection };
  const api = protocol === 'responses' ? 'responses' : 'auto';
  const memory = {
    stored: undefined as unknown,
    read: () => memory.stored,
    write: (quirks: unknown) => void (memory.stored = JSON.parse(JSON.stringify(quirks))),
  };
  const connect = () => provider.connect(connection, { model: 'test-model', api, ...setup.settings }, memory);
  const stream = (request: Partial<ModelRequest> = {}, signal = new AbortController().signal) =>
    connect()(requestWith(request), signal);
  return {
    server,
    memory,
    connect,
    stream,
    /** Connects afresh each time, as after a reload. */
    ask: (request?: Partial<ModelRequest>, signal?: AbortSignal) => collect(stream(request, signal)),
    list: () => provider.listModels(connection, new AbortController().signal),
    lastBody: () => server.requests.at(-1)?.body ?? {},
  };
}

export function requestWith(request: Partial<ModelRequest> = {}): ModelRequest {
  return { system: 'Be brief.', messages: [user('Hi')], tools: [readTool], effort: 'auto', ...request };
}

export async function collect(events: AsyncIterable<ModelEvent>) {
  const reply = { answer: '', reasoning: '', warnings: [] as string[] };
  let end: ModelEnd | undefined;
  for await (const event of events) {
    if (end) throw new Error(`A ${event.type} event came after the end.`);
    if (event.type === 'end') end = event;
    else if (event.type === 'warning') reply.warnings.push(event.title);
    else if (event.type === 'reclassify') [reply.reasoning, reply.answer] = [reply.reasoning + reply.answer, ''];
    else if (event.type !== 'call-piece') reply[event.type] += event.text;
  }
  if (!end) throw new Error('The reply had no end.');
  return { ...reply, ...end };
}

/** A reply as the loop hands it back to the same model. */
export function recorded(reply: Awaited<ReturnType<typeof collect>>, prefixChanged = false): AssistantMessage {
  return {
    role: 'assistant',
    text: reply.answer.trim() ? reply.answer : '',
    calls: reply.calls.map((call) => ({ ...call, result: 'ok', failed: false })),
    own: { reasoning: reply.reasoning, replay: reply.replay, prefixChanged },
  };
}

export async function failureOf(work: Promise<unknown>) {
  const error = await work.then(
    () => new Error('Nothing failed.'),
    (thrown: unknown) => thrown,
  );
  if (!(error instanceof Failure)) throw error;
  return { title: error.message, ...error.options };
}

/** One Chat Completions chunk. */
export const chunk = (delta: object, finish_reason?: string) => ({ choices: [{ delta, finish_reason }] });
