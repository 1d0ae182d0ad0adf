import { EventEmitter, once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { AgentCard, Message, Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from '@a2a-js/sdk';
import { AgentEvent, DefaultRequestHandler, InMemoryTaskStore, type ExecutionEventBus } from '@a2a-js/sdk/server';
import { jsonRpcHandler, restHandler, UserBuilder } from '@a2a-js/sdk/server/express';
import express, { type Response } from 'express';

/** What one execution can do. */
export interface Work {
  /** Adds to the answer. */
  say(text: string): void;
  file(name: string, content: string | Uint8Array): void;
  /** Any parts, in the protocol's JSON. */
  artifact(artifact: { artifactId: string; name?: string; parts: object[] }, append?: boolean): void;
  status(state: 'WORKING' | 'COMPLETED' | 'INPUT_REQUIRED' | 'FAILED', text?: string): void;
}

/** What happens to the next message. `runs` lets it reach the agent all the same, as behind a gateway. */
export type Mishap =
  | { status: number; headers?: Record<string, string>; runs?: boolean }
  | { cut: true; runs?: boolean }
  | { silent: true; runs?: boolean }
  | { rpcError: string; code?: number; runs?: boolean };

const SENDS = /^(Send(Streaming)?Message|message\/(send|stream))$/;
const SKILLS = [
  {
    id: 'notes',
    name: 'Release notes',
    description: 'Drafts a changelog',
    tags: [],
    examples: ['Draft the notes for 2.0'],
  },
];

class WatchedStore extends InMemoryTaskStore {
  readonly events = new EventEmitter();

  override async save(...task: Parameters<InMemoryTaskStore['save']>): Promise<void> {
    await super.save(...task);
    this.events.emit('saved');
  }
}

/** An agent on the A2A SDK's own server, behind a front that can fail as networks and gateways do. */
export async function startAgent({ version = '1.0', streaming = true, binding = 'JSONRPC' } = {}) {
  const app = express();
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const streams = new Set<Response>();
  const agent = {
    origin,
    setting: { label: 'Scribe', agentCardUrl: `${origin}/.well-known/agent-card.json` },
    /** What the card names. */
    endpoint: `${origin}/${binding === 'JSONRPC' ? 'rpc' : 'rest'}`,
    token: undefined as string | undefined,
    /** One for each execution, in order. The task completes when it returns, unless it has set another end. */
    scripts: [] as ((work: Work) => unknown)[],
    mishaps: [] as Mishap[],
    executions: [] as Message[],
    cancelled: [] as string[],
    requests: [] as { method: string; authorization?: string }[],
    sendCount: () => agent.requests.filter(({ method }) => SENDS.test(method)).length,
    cut: () => streams.forEach((response) => response.destroy()),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };

  const contexts = new Map<string, string>();
  function setStatus(bus: ExecutionEventBus, taskId: string, state: string, text?: string): void {
    const message = text && { messageId: crypto.randomUUID(), role: 'ROLE_AGENT', parts: [{ text }] };
    const status = { state: `TASK_STATE_${state}`, message, timestamp: new Date().toISOString() };
    bus.publish(
      AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ taskId, contextId: contexts.get(taskId), status })),
    );
  }
  const common = {
    name: 'Scribe',
    description: 'Writes documents',
    version: '1',
    capabilities: { streaming },
    skills: SKILLS,
  };
  const interfaces = () => [{ url: agent.endpoint, protocolBinding: binding, protocolVersion: version }];
  const card = AgentCard.fromJSON({ ...common, supportedInterfaces: interfaces() });
  const store = new WatchedStore();
  const requestHandler = new DefaultRequestHandler(card, store, {
    async execute({ taskId, contextId, task, userMessage }, bus) {
      agent.executions.push(userMessage);
      contexts.set(taskId, contextId);
      const fresh = Task.fromJSON({ id: taskId, contextId, status: { state: 'TASK_STATE_SUBMITTED' } });
      bus.publish(AgentEvent.task(task ?? { ...fresh, history: [userMessage] }));
      const put = (artifact: object, append = false) => {
        const update = { taskId, contextId, append, artifact };
        bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON(update)));
      };
      let [pieces, last] = [0, ''];
      const work: Work = {
        say: (text) => put({ artifactId: userMessage.messageId, parts: [{ text }] }, pieces++ > 0),
        file: (filename, content) =>
          put({ artifactId: filename, parts: [{ filename, raw: Buffer.from(content).toString('base64') }] }),
        artifact: put,
        status: (state, text) => setStatus(bus, taskId, (last = state), text),
      };
      work.status('WORKING');
      await agent.scripts.shift()?.(work);
      if (last === 'WORKING') work.status('COMPLETED');
    },
    async cancelTask(taskId, bus) {
      agent.cancelled.push(taskId);
      setStatus(bus, taskId, 'CANCELED');
    },
  });

  app.use(express.json({ limit: '20mb' }), (request, response, next) => {
    response.set({ 'Access-Control-Allow-Origin': '*', 'Access-Control-Expose-Headers': 'Retry-After' });
    response.set('Access-Control-Allow-Headers', request.get('Access-Control-Request-Headers') ?? '');
    // A browser repeats a request by itself when a connection that it reused closes without a byte.
    response.set('Connection', 'close');
    if (request.method === 'OPTIONS') return void response.end();
    if (request.path === '/behind') return next();
    agent.requests.push({ method: request.body?.method ?? 'card', authorization: request.get('Authorization') });
    next();
  });
  app.get('/.well-known/agent-card.json', (_, response) => {
    const way =
      version === '0.3' ? { url: agent.endpoint, protocolVersion: '0.3.0' } : { supportedInterfaces: interfaces() };
    response.json({ ...common, ...way });
  });
  app.use('/rpc', (request, response, next) => {
    if (agent.token && request.get('Authorization') !== `Bearer ${agent.token}`) return void response.sendStatus(401);
    if (!SENDS.test(request.body.method)) return next();
    const mishap = agent.mishaps.shift();
    streams.add(response);
    if (!mishap) return next();
    // Only once the task is on record, so that no test depends on which of the two is quicker.
    void (mishap.runs ? passOn(request.body) : Promise.resolve()).then(() => befall(response, mishap));
  });
  function passOn(body: object): Promise<unknown> {
    const headers = { 'Content-Type': 'application/json', 'A2A-Version': version };
    const passedOn = fetch(`${origin}/behind`, { method: 'POST', headers, body: JSON.stringify(body) });
    passedOn.then((answer) => answer.text()).catch(() => {});
    return once(store.events, 'saved');
  }
  function befall(response: Response, mishap: Mishap): void {
    if ('cut' in mishap) response.destroy();
    else if ('silent' in mishap) response.type('text/event-stream').flushHeaders();
    else if ('rpcError' in mishap) {
      response.json({
        jsonrpc: '2.0',
        id: response.req.body.id,
        error: { code: mishap.code ?? -32602, message: mishap.rpcError },
      });
    } else response.status(mishap.status).set(mishap.headers).end('Trouble');
  }
  const legacyCompat = { enabled: version === '0.3' };
  app.use(
    ['/rpc', '/behind'],
    jsonRpcHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication, legacyCompat }),
  );
  app.use('/rest', restHandler({ requestHandler, userBuilder: UserBuilder.noAuthentication }));
  return agent;
}
