import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { listModels, showModel } from './catalog';
import { admit, answerCors } from './gate';
import { Playback } from './playback';
import { anthropic } from './protocols/anthropic';
import { chat } from './protocols/chat';
import { answerDecisions } from './protocols/decisions';
import { generate, infill } from './protocols/fill';
import { lengthOf } from './protocols/images';
import { ollama } from './protocols/ollama';
import { demand, Rejection, type Frame, type Protocol } from './protocols/protocol';
import { responses } from './protocols/responses';
import type { ErrorReply, RawReply, ReceivedRequest, ReplyHandle, Script, ServerOptions } from './script';
import { turnOf } from './turn';

export interface ModelServer {
  /** `http://127.0.0.1:PORT`. Every protocol is served from it. */
  origin: string;
  /** Queues the answer to one well-formed chat request: a reply, `{ status }` for an error, or raw `{ chunks }`. */
  reply(script: Script): ReplyHandle;
  /** Answers every chat request for which nothing is queued. */
  replyAlways(script: Script): void;
  /** Every chat request, refused or not. */
  requests: ReceivedRequest[];
  /** Every other request: model lists, Ollama's /api/show, Decisions and unknown paths. */
  lookups: ReceivedRequest[];
  /** Why each refused request was refused. Scripted errors are not among them. */
  rejections: string[];
  close(): Promise<void>;
}

interface State extends Pick<ModelServer, 'requests' | 'lookups' | 'rejections'> {
  options: ServerOptions;
  queue: { script: Script; playback: Playback }[];
  standing?: Script;
}

const protocols = {
  chat,
  responses,
  anthropic,
  ollama,
  generate,
  infill,
  models: chat,
  show: ollama,
  decisions: chat,
  unknown: chat,
};

/** A loopback model server that refuses malformed requests as the real services do. */
export async function startModelServer(options: ServerOptions = {}): Promise<ModelServer> {
  const state: State = { options, queue: [], requests: [], lookups: [], rejections: [] };
  const server = createServer((incoming, response) => {
    if (answerCors(incoming, response, options)) return;
    serve(state, incoming, response).catch((error: unknown) => {
      if (incoming.complete) state.rejections.push(String(error));
      response.destroy();
    });
  });
  const { address = '127.0.0.1' } = options;
  await once(server.listen(0, address), 'listening');
  return {
    origin: `http://${address.includes(':') ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`,
    reply(script) {
      const playback = new Playback();
      state.queue.push({ script, playback });
      return playback;
    },
    replyAlways(script) {
      state.standing = script;
    },
    requests: state.requests,
    lookups: state.lookups,
    rejections: state.rejections,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function route({ method, url = '' }: IncomingMessage, { prefix = '/v1' }: ServerOptions): ReceivedRequest['protocol'] {
  const routes: Record<string, ReceivedRequest['protocol']> = {
    [`POST ${prefix}/chat/completions`]: 'chat',
    [`POST ${prefix}/responses`]: 'responses',
    [`POST ${prefix}/messages`]: 'anthropic',
    [`POST ${prefix}/decisions`]: 'decisions',
    [`GET ${prefix}/models`]: 'models',
    'POST /api/chat': 'ollama',
    'POST /api/generate': 'generate',
    'POST /infill': 'infill',
    'POST /api/show': 'show',
    'GET /api/tags': 'models',
  };
  return routes[`${method} ${url.split('?')[0]}`] ?? 'unknown';
}

async function serve(state: State, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  if (await state.options.front?.(incoming, response)) return;
  const request: ReceivedRequest = {
    protocol: route(incoming, state.options),
    path: incoming.url ?? '',
    headers: incoming.headers,
    body: JSON.parse((await readText(incoming)) || '{}') as ReceivedRequest['body'],
  };
  const protocol = protocols[request.protocol];
  (protocol.name === request.protocol ? state.requests : state.lookups).push(request);
  try {
    admit(request, state.options);
    if (request.protocol === 'models') sendJson(response, listModels(request, state.options));
    else if (request.protocol === 'show') sendJson(response, showModel(state.options));
    else if (request.protocol === 'decisions') sendJson(response, answerDecisions(request.body));
    else await answerChat(state, request, protocol, response);
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    state.rejections.push(error.message);
    sendError(response, protocol, error.reply);
  }
}

async function answerChat(
  state: State,
  request: ReceivedRequest,
  protocol: Protocol,
  response: ServerResponse,
): Promise<void> {
  const encode = protocol.accept(request, state.options.dialects ?? []);
  const requestLength = lengthOf(request.body);
  const [tokens, { window = Infinity }] = [Math.ceil(requestLength / 4), state.options];
  if (protocol.tooLong && tokens > window) throw protocol.tooLong(tokens, window);
  const { script, playback } = state.queue.shift() ?? { script: state.standing, playback: new Playback() };
  demand(script, 'The test queued no reply for this request.');
  const answer = typeof script === 'function' ? script(request) : script;
  if ('status' in answer) return sendError(response, protocol, answer);
  const raw = 'chunks' in answer;
  const frames = raw ? rawFrames(answer) : encode(turnOf(answer, state.requests.length, requestLength));
  response.setHeader('content-type', (raw && answer.contentType) || protocol.contentType);
  if (protocol.name !== 'ollama') {
    response.setHeader(protocol.name === 'anthropic' ? 'request-id' : 'x-request-id', `req_${state.requests.length}`);
  }
  for (const [name, value] of Object.entries((!raw && answer.headers) || {})) response.setHeader(name, value);
  await playback.play(response, protocol, frames, answer);
}

function rawFrames({ chunks }: RawReply): Frame[] {
  return chunks.map((event) => ({ event, piece: typeof event === 'string' ? event : JSON.stringify(event) }));
}

function sendJson(response: ServerResponse, body: object): void {
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendError(response: ServerResponse, protocol: Protocol, error: ErrorReply): void {
  response.writeHead(error.status, { 'content-type': 'application/json', ...error.headers });
  response.end(error.body ?? JSON.stringify(protocol.errorBody({ message: 'Scripted failure.', ...error })));
}
