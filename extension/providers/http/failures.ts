import { messageOf } from '../../../shared/errors';
import { Failure, type FailureOptions } from '../../core/failure';
import { OriginRefused } from '../origin-refused';
import type { Connection } from '../provider';
import { detailOf } from './detail';
import type { Fault } from './fault';
import { originsFix } from './origins';
import { quotaProblem } from './quota';

const tooLong =
  /context[_ ](length|window|size)|(prompt|input) is too long|too many tokens|input token count|request too large/i;
const wrongKey = /(invalid|incorrect)[_ ](x-)?api[_ -]key|api key (not valid|expired)|pass a valid api key/i;
const unknownModel =
  /model_not_found|DeploymentNotFound|^model: |(unknown|invalid|valid|no such) model|\bmodels?\b.{0,120}(not found|does not exist)/i;
const barredModel = /model_access_denied|not allowed to access model/i;
/** Not as part of a key's scope, such as `api.model.read`. */
const aboutModel = /(?<!\.)\bmodels?\b(?!\.\w)|compliance|data policy|BYOK/i;

const forbiddenHint =
  'Ollama refuses an origin that is not in OLLAMA_ORIGINS, and, while it listens on loopback, any host name but its own. Check what a proxy before it sends, or set OLLAMA_HOST.';
const httpHint = 'In a browser, VS Code allows http only to localhost and 127.0.0.1. Use an https address.';
const corsHint = 'Check that the server is running, and that it allows requests from a browser (CORS).';

/** A failure that the server reported. Its raw words stay private, because they may echo the key. */
export class ServerFailure extends Failure {
  readonly #words: string;
  readonly status: number | undefined;

  constructor(connection: Connection, fault: Fault) {
    const words = `${fault.message} ${fault.labels}`;
    const [title, options] = describe(connection, fault, words);
    super(title, { detail: detailOf(fault.message, connection), ...options });
    this.#words = words;
    this.status = fault.status;
  }

  says(pattern: RegExp): boolean {
    return pattern.test(this.#words);
  }

  /** Whether it refuses a request field as such, rather than one value of it. */
  refusesField(field: string): boolean {
    const refusal = /unsupported|not support|unknown|unrecognized|unexpected|not (permitted|allowed)|extra_forbidden/i;
    return this.#words.includes(field) && this.says(refusal);
  }
}

function describe(connection: Connection, fault: Fault, words: string): [title: string, options: FailureOptions] {
  const { status = 0, retryAfterMs } = fault;
  const server = serverOf(connection);
  const quota = quotaProblem(server, fault, words);
  if (quota) return quota;
  if (status === 403 && connection.provider === 'ollama' && !fault.message) {
    return [`${server} denied access.`, { detail: forbiddenHint }];
  }
  // The key is good for other models, though LiteLLM may answer 401.
  if (barredModel.test(words) || (status === 403 && aboutModel.test(words) && !wrongKey.test(words))) {
    return [`${server} does not let you use this model.`, { remedy: 'choose-model' }];
  }
  if (status === 401 || wrongKey.test(words)) {
    return [connection.key ? `${server} refused the API key.` : `${server} needs an API key.`, { remedy: 'connect' }];
  }
  if (status === 429 && !/request too large/i.test(words)) {
    return [`${server} is limiting requests.`, { transient: true, retryAfterMs }];
  }
  if ([502, 503, 504, 529].includes(status)) {
    return [`${server} is overloaded or unavailable.`, { transient: true, retryAfterMs }];
  }
  if (status === 413 || tooLong.test(words)) {
    return [`This chat is too long for the model at ${server}.`, { remedy: 'new-chat', isTooLong: true }];
  }
  if (unknownModel.test(words)) return [`${server} does not offer this model.`, { remedy: 'choose-model' }];
  if (status === 403) return [`${server} denied access.`, { remedy: 'connect' }];
  if (status === 404 || status === 405) {
    return [`${server} has no such API at this address (HTTP ${status}).`, { remedy: 'open-settings' }];
  }
  if (status === 0) return [`${server} reported an error.`, {}];
  return [`${server} ${status < 500 ? 'refused the request' : 'failed'} (HTTP ${status}).`, {}];
}

export function serverOf({ endpoint, tunnel }: Connection): string {
  return tunnel?.name ?? new URL(endpoint).host;
}

/** No answer came, or none that a browser may read. */
export class Unreachable extends Failure {
  constructor(connection: Connection, error: unknown) {
    const options =
      'WorkerGlobalScope' in globalThis
        ? inBrowser(connection)
        : { detail: detailOf(causeOf(error), connection), transient: true };
    super(`Cannot reach ${serverOf(connection)}.`, options);
  }
}

/** A browser hides why a request failed, and a refused origin looks like a dead server. */
function inBrowser({ endpoint, provider }: Connection): FailureOptions {
  const { protocol, hostname } = new URL(endpoint);
  const isBarred = protocol === 'http:' && !['localhost', '127.0.0.1'].includes(hostname);
  if (isBarred) return { detail: httpHint, remedy: 'open-settings' };
  // A page that is isolated from other origins cannot even probe the server.
  const ollamaHint = `Check that Ollama is running. If it is, add ${globalThis.origin} to OLLAMA_ORIGINS and restart it.`;
  return { detail: provider === 'ollama' ? ollamaHint : corsHint, transient: true };
}

export function originRefused(connection: Connection): Failure {
  return new OriginRefused(`Ollama at ${serverOf(connection)} refuses this window’s origin.`, { detail: originsFix() });
}

function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  return error instanceof Error && error.cause ? causeOf(error.cause) : messageOf(error);
}

export function redirected(connection: Connection, location: string | null): Failure {
  const target = detailOf(location?.replace(/[?#].*/, '') ?? '', connection) ?? 'another address';
  return new Failure(`${serverOf(connection)} redirected the request.`, {
    detail: `Redirects are never followed, so that your key stays with this server. If you trust ${target}, use it as the server’s address.`,
    remedy: 'open-settings',
  });
}

export function cutShort(connection: Connection): Failure {
  return new Failure(`The reply from ${serverOf(connection)} was cut off.`, { transient: true });
}

export function unreadable(connection: Connection, text: string): Failure {
  const what = /^\s*</.test(text) ? 'a web page' : 'something unreadable';
  return new Failure(`${serverOf(connection)} answered with ${what}. Check its address and protocol.`, {
    detail: detailOf(text, connection),
    remedy: 'open-settings',
  });
}
