import { Ollama } from 'ollama/browser';
import { parseJson } from '../../core/json';
import { sdkOptions, type Link } from '../http/exchange';

export function clientFor({ fetch }: Link): Ollama {
  return new Ollama({ host: sdkOptions.baseURL, fetch });
}

/** The SDK prints each line of a stream that is not JSON, such as a cut one, to the console. It gets none of those. */
export function streamingClientFor(link: Link): Ollama {
  const fetch: Link['fetch'] = async (...given) => new Response(jsonLinesOf((await link.fetch(...given)).body!));
  return clientFor({ ...link, fetch });
}

function jsonLinesOf(body: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = '';
  async function pull(controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    for (;;) {
      const { value, done } = await reader.read();
      const lines = decoder.decode(value, { stream: !done }).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = done ? '' : lines.pop()!;
      const whole = lines.filter((line) => parseJson(line) !== undefined);
      if (whole.length > 0) controller.enqueue(new TextEncoder().encode(`${whole.join('\n')}\n`));
      if (done) return controller.close();
      if (whole.length > 0) return;
    }
  }
  // Reading ahead would let a cut discard what had already arrived.
  return new ReadableStream({ pull }, { highWaterMark: 0 });
}
