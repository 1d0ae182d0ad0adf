import { type ReadRuntimeFile, readRuntime, type StartWorker } from './worker-port';

/** A classic worker from a blob is the only kind that the Web Worker host can start. */
export function browserWorker(read: ReadRuntimeFile): StartWorker {
  return async (listener) => {
    const { script, start } = await readRuntime(read, 'browser-realm.js');
    const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
    const worker = new Worker(url, { name: 'Python' });
    worker.onmessage = ({ data }) => listener.onMessage(data);
    worker.onerror = (event) => {
      event.preventDefault();
      listener.onExit(event.message || 'The browser refused to start a worker.');
    };
    const send = (text: string, payload: Uint8Array[]) => worker.postMessage({ text, payload });
    send(...start);
    return {
      send,
      terminate() {
        worker.terminate();
        URL.revokeObjectURL(url);
      },
    };
  };
}
