import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../../../shared/errors';
import { Deadline } from '../../core/agent/deadline';
import { oneLine } from '../../core/text';

export const CONVERT_MS: number = 20_000;

/** HTML as Markdown. A page that takes too much time, memory or stack ends only its own thread. */
export async function convertInWorker(
  workerPath: string,
  html: string,
  url: string,
  stop: AbortSignal,
): Promise<string> {
  const worker = new Worker(workerPath, { workerData: { html, url }, resourceLimits: { maxOldGenerationSizeMb: 512 } });
  const deadline = new Deadline(CONVERT_MS);
  try {
    return (await once(worker, 'message', { signal: AbortSignal.any([stop, deadline.signal]) }))[0] as string;
  } catch (error) {
    stop.throwIfAborted();
    const isTooMuch = deadline.signal.aborted || /call stack|out of memory/i.test(messageOf(error));
    const cause = isTooMuch ? 'Its HTML is too tangled.' : oneLine(messageOf(error), 200);
    throw new Error(`The page could not be turned into text. ${cause}`, { cause: error });
  } finally {
    deadline.end();
    void worker.on('error', () => {}).terminate();
  }
}
