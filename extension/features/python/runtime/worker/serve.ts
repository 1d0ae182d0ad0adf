import { messageOf } from '../../../../../shared/errors';
import { type Envelope, PROTOCOL_VERSION } from '../protocol';
import type { Done } from '../reports';
import { Outbox } from './outbox';
import { type Python, startPython } from './python';
import { runtimeFiles } from './shell';

/** Answers the host's requests, which come one at a time. It is the same on both hosts. */
export function serve(post: (text: string) => void): (text: string, payload: Uint8Array[]) => void {
  let python: Python;
  let outbox: Outbox;

  async function answer(request: Envelope, payload: Uint8Array[]): Promise<Done> {
    if (request.version !== PROTOCOL_VERSION) throw new Error('Its files are of another version. Reload the window.');
    if (request.type === 'run') return python.run(request, payload);
    if (request.type === 'install') return python.install(request, payload);
    request.files.forEach((name, index) => runtimeFiles.set(name, payload[index]!));
    python = await startPython(JSON.parse(request.lock), () => outbox);
    runtimeFiles.clear();
    return { type: 'done' };
  }

  return (text, payload) => {
    const request: Envelope = JSON.parse(text);
    outbox = new Outbox(request.id, post);
    answer(request, payload).then(
      (report) => outbox.end(report),
      (error: unknown) => outbox.end({ type: 'fatal', message: messageOf(error).slice(-2000) || 'It gave no reason.' }),
    );
  };
}
