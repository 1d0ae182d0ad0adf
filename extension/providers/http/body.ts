const enoughToExplain = 64_000;

/** The start of a body that only explains a failure, however long or broken it is. */
export async function readStart({ body }: Response): Promise<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  while (text.length < enoughToExplain) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk || chunk.done) break;
    text += chunk.value;
  }
  return text.slice(0, enoughToExplain);
}

export interface WatchedBody {
  /** Its first characters, from the first that is not blank. */
  start: string;
  /** All of it. A broken connection throws what `whenCut` returns. */
  stream: ReadableStream<Uint8Array>;
  /** The last characters read from `stream`. */
  tail(): string;
}

/** Looks at how a body starts, since servers mislabel theirs, and at how it ends. */
export async function watchBody({ body }: Response, whenCut: () => Error): Promise<WatchedBody> {
  const reader = body?.getReader();
  const read = async (): Promise<Uint8Array | undefined> => {
    try {
      return (await reader?.read())?.value;
    } catch {
      throw whenCut();
    }
  };
  const decoder = new TextDecoder();
  const ahead: Uint8Array[] = [];
  let start = '';
  let tail = '';
  while (start.length < 5) {
    const chunk = await read();
    if (!chunk) break;
    ahead.push(chunk);
    start = (start + decoder.decode(chunk)).trimStart();
  }
  const pull = async (controller: ReadableStreamDefaultController<Uint8Array>): Promise<void> => {
    const chunk = ahead.shift() ?? (await read());
    if (!chunk) return controller.close();
    tail = (tail + decoder.decode(chunk.subarray(-32))).slice(-32);
    controller.enqueue(chunk);
  };
  // Reading ahead would let a cut discard what had already arrived.
  return { start, stream: new ReadableStream({ pull }, { highWaterMark: 0 }), tail: () => tail };
}
