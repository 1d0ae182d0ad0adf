import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { PACE } from '../workload/workload';

export interface Exchange {
  /** When the request's last byte came. */
  at: number;
  body: Buffer;
  send(delta: object): void;
  end(reason: 'stop' | 'tool_calls'): void;
}

/** A Chat Completions server that checks nothing, so that it takes next to no time of its own. */
export interface Model {
  origin: string;
  /** Call it before the request is sent. */
  nextRequest(): Promise<Exchange>;
  close(): void;
}

const OPEN_TO_BROWSERS = { 'access-control-allow-origin': '*', 'access-control-max-age': '7200' };

/** Milliseconds on a clock that pages share. */
export const now = (): number => performance.timeOrigin + performance.now();

export async function startModel(): Promise<Model> {
  const events = new EventEmitter();
  const server = createServer(async (request, response) => {
    if (request.method === 'POST') return void events.emit('request', await accept(request, response));
    const allowed = request.headers['access-control-request-headers'] ?? '*';
    response.writeHead(200, { ...OPEN_TO_BROWSERS, 'access-control-allow-headers': allowed }).end('{"data":[]}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    nextRequest: async () => (await once(events, 'request'))[0],
    close: () => server.close().closeAllConnections(),
  };
}

async function accept(request: IncomingMessage, response: ServerResponse): Promise<Exchange> {
  const body = await buffer(request);
  const at = now();
  response.writeHead(200, { ...OPEN_TO_BROWSERS, 'content-type': 'text/event-stream' });
  const frame = (choice: object) => `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`;
  return {
    at,
    body,
    send: (delta) => void response.write(frame({ delta })),
    end: (reason) => void response.end(`${frame({ delta: {}, finish_reason: reason })}data: [DONE]\n\n`),
  };
}

/** Hands out a text at the workload's pace, without drift. `left` counts the pieces still to come. */
export async function pace(text: string, emit: (piece: string, left: number) => void, speed = 1): Promise<void> {
  const size = PACE.characters * speed;
  const count = Math.ceil(text.length / size);
  const start = now();
  for (let index = 0; index < count; index++) {
    const wait = start + (index * 1000) / PACE.perSecond - now();
    if (wait > 0) await pause(wait);
    emit(text.slice(index * size, (index + 1) * size), count - index - 1);
  }
}
