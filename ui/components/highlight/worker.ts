import type { WorkerRequest } from './protocol';
import { createTokenizer } from './tokenizer';

const answer = createTokenizer();

addEventListener('message', ({ data }: MessageEvent<WorkerRequest>) => {
  const reply = answer(data);
  if (reply) postMessage(reply);
});
