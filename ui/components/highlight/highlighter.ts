import type { TokenRule } from '../../../shared/contract/theme';
import { loadGrammars } from './languages';
import type { Token, WorkerAnswer, WorkerRequest } from './protocol';
import workerUrl from './worker?worker&url';

/** One code block in one theme. It takes one request at a time. */
export interface BlockHighlighter {
  /** `text` starts at the last line of the call before. Undefined when the block has to stay plain. */
  highlight(text: string): Promise<Token[][] | undefined>;
  close(): void;
}

const waiting = new Map<number, (lines?: Token[][]) => void>();
const grammarsSent = new Map<string, Promise<void>>();
let starting: Promise<Worker> | undefined;
let hasFailed = false;
let rulesSent: TokenRule[] | undefined;
let blockCount = 0;

export function openBlock(language: string, rules: TokenRule[]): BlockHighlighter {
  const block = blockCount++;
  let worker: Worker | undefined;
  let isClosed = false;
  return {
    async highlight(text) {
      worker ??= await workerFor(language).catch(warn);
      if (!worker || hasFailed || isClosed) return undefined;
      if (rules !== rulesSent) post(worker, { type: 'theme', rules: (rulesSent = rules) });
      post(worker, { type: 'highlight', block, language, text });
      return new Promise((resolve) => waiting.set(block, resolve));
    },
    close() {
      isClosed = true;
      if (worker) post(worker, { type: 'forget', block });
    },
  };
}

async function workerFor(language: string): Promise<Worker> {
  const worker = await (starting ??= startWorker());
  if (!grammarsSent.has(language)) {
    const sending = loadGrammars(language).then((grammars) => post(worker, { type: 'grammars', grammars }));
    grammarsSent.set(language, sending);
  }
  await grammarsSent.get(language);
  return worker;
}

// A webview may start workers only from blobs, and they cannot fetch: the page brings them their code and grammars.
async function startWorker(): Promise<Worker> {
  const response = await fetch(workerUrl);
  if (!response.ok) throw new Error(`Its worker could not be fetched (${response.status}).`);
  const worker = new Worker(URL.createObjectURL(new Blob([await response.text()], { type: 'text/javascript' })));
  worker.addEventListener('message', ({ data }: MessageEvent<WorkerAnswer>) => {
    waiting.get(data.block)?.(data.lines);
    waiting.delete(data.block);
  });
  worker.addEventListener('error', ({ message }) => {
    hasFailed = true;
    warn(message);
    waiting.forEach((resolve) => resolve());
    waiting.clear();
  });
  return worker;
}

function post(worker: Worker, request: WorkerRequest): void {
  worker.postMessage(request, []);
}

function warn(cause: unknown): undefined {
  console.warn('Outrigger shows code without highlighting.', cause);
}
