import { createHash } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';

export interface StoredModel {
  /** With its tag. */
  name: string;
  bytes?: number;
  parameters?: string;
  capabilities?: string[];
  /** Makes it a cloud model. */
  remoteHost?: string;
  /** /api/show fails for it. */
  isDamaged?: boolean;
  /** /api/show never answers for it. */
  isStuck?: boolean;
}

/** One request to pull a model of the registry. The test decides how it goes on. */
export interface OpenPull {
  /** Reports that so many bytes of the weights have come. The next pull of this model starts there. */
  progress(completed: number): void;
  finish(): void;
  /** Ends the stream with an error line. */
  fail(error: string): void;
  cut(): void;
  hungUp: Promise<unknown>;
}

const TEMPLATE_BYTES = 1000;
const bytesOf = ({ bytes = 4_000_000_000 }: StoredModel) => bytes;
const hashOf = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('hex');

/** The routes by which Ollama manages its models. Give `front` to a model server, which answers the chats. */
export class OllamaLibrary {
  /** Each request that it answered, such as "DELETE /api/delete llama:latest". */
  readonly asked: string[] = [];
  private readonly partial = new Map<string, number>();
  private readonly unclaimed: OpenPull[] = [];
  private readonly events = new EventEmitter();

  constructor(
    public installed: StoredModel[] = [],
    private readonly registry: StoredModel[] = [],
  ) {}

  async nextPull(): Promise<OpenPull> {
    if (this.unclaimed.length === 0) await once(this.events, 'pull');
    return this.unclaimed.shift()!;
  }

  front = async (request: IncomingMessage, response: ServerResponse): Promise<boolean> => {
    const route = `${request.method} ${request.url}`;
    if (!['GET /api/tags', 'POST /api/show', 'POST /api/pull', 'DELETE /api/delete'].includes(route)) return false;
    const body = (request.method === 'GET' ? {} : await json(request)) as { model?: string; name?: string };
    const asked = body.model ?? body.name ?? '';
    const name = asked.includes(':') ? asked : `${asked}:latest`;
    const model = this.installed.find((candidate) => candidate.name === name);
    const send = (status: number, answer: object) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    this.asked.push(`${route} ${asked}`.trim());

    if (route === 'GET /api/tags') send(200, { models: this.installed.map(tagOf) });
    else if (!/^\w[\w.:/-]*$/.test(asked)) send(400, { error: 'invalid model name' });
    else if (route === 'POST /api/pull') this.pull(name, response);
    else if (!model) send(404, { error: `model '${asked}' not found` });
    else if (route === 'DELETE /api/delete') {
      this.installed = this.installed.filter((other) => other !== model);
      response.end();
    } else if (model.isDamaged) send(500, { error: 'invalid file magic' });
    else if (!model.isStuck) send(200, shownOf(model));
    return true;
  };

  private pull(name: string, response: ServerResponse): void {
    const write = (line: object) => void response.write(`${JSON.stringify(line)}\n`);
    const end = (line: object) => void response.end(`${JSON.stringify(line)}\n`);
    response.writeHead(200, { 'content-type': 'application/x-ndjson' });
    write({ status: 'pulling manifest' });
    const model = this.registry.find((candidate) => candidate.name === name);
    if (!model) return end({ error: 'pull model manifest: file does not exist' });

    const layer = (part: string, total: number, completed: number) => {
      const hash = hashOf([name, part]);
      write({
        status: `pulling ${hash.slice(0, 12)}`,
        digest: `sha256:${hash}`,
        total,
        completed: completed || undefined,
      });
    };
    const progress = (completed: number) => {
      this.partial.set(name, completed);
      layer('weights', bytesOf(model), completed);
    };
    progress(this.partial.get(name) ?? 0);
    this.unclaimed.push({
      progress,
      finish: () => {
        progress(bytesOf(model));
        layer('template', TEMPLATE_BYTES, TEMPLATE_BYTES);
        write({ status: 'verifying sha256 digest' });
        write({ status: 'writing manifest' });
        this.installed = [...this.installed.filter((other) => other.name !== name), model];
        end({ status: 'success' });
      },
      fail: (error) => end({ error }),
      cut: () => void response.write('', () => response.socket?.destroySoon()),
      hungUp: once(response, 'close'),
    });
    this.events.emit('pull');
  }
}

function tagOf(model: StoredModel): object {
  const { name, parameters = '7.6B', remoteHost } = model;
  const details = { format: 'gguf', family: 'llama', parameter_size: parameters, quantization_level: 'Q4_K_M' };
  return { name, model: name, size: bytesOf(model), digest: hashOf(model), remote_host: remoteHost, details };
}

function shownOf({ capabilities = ['completion', 'tools'] }: StoredModel): object {
  return { capabilities, model_info: { 'general.architecture': 'llama', 'llama.context_length': 131_072 } };
}
