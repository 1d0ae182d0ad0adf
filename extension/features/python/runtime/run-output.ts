import { exactCount } from '../../../../shared/amounts';
import { fromBase64 } from '../../../../shared/base64';
import { Throttle } from '../../../core/throttle';
import type { Artifact, Emitted, RunEvent, RunResult } from '../interpreter';
import type { Limits } from '../limits';
import { totalBytes } from './check-request';
import { Ended, type Generation, type Output } from './generation';

type Stream = 'stdout' | 'stderr';

const EVENT_GAP_MS = 30;
/** What a record counts at least, so that the limit bounds their number too. */
const LEAST_RECORD_BYTES = 16;

/** Gathers what one run puts out, holds it to the limits, and passes it on with neighbouring writes joined. */
export class RunOutput {
  private readonly text = { stdout: '', stderr: '' };
  private readonly decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  private readonly emitted: Emitted[] = [];
  private readonly artifacts: Artifact[] = [];
  private readonly startedAt = performance.now();
  private readonly unsent: RunEvent[] = [];
  private readonly sending = new Throttle(() => this.unsent.splice(0).forEach((event) => this.onEvent(event)));
  private room: number;

  constructor(
    private readonly limits: Limits,
    private readonly held: Generation['artifacts'],
    private readonly onEvent: (event: RunEvent) => void,
  ) {
    this.room = limits.outputBytes;
  }

  /** Throws when the worker must end. */
  add(output: Output): void {
    this.sending.request(EVENT_GAP_MS);
    if (output.type === 'overflow') throw this.overflow();
    else if (output.type === 'artifact') this.hold(output);
    else if (output.type === 'emit') this.record(output);
    else this.write(output.type, output.bytes);
  }

  finish({ value, ...ending }: Pick<RunResult, 'status' | 'value' | 'error'>): RunResult {
    for (const stream of ['stdout', 'stderr'] as const) this.append(stream, this.decoders[stream].decode());
    this.sending.run();
    const isWorkerAlive = ending.status === 'ok' || ending.status === 'error';
    return {
      ...ending,
      ...this.text,
      ...(value !== undefined && { value: this.cutToRoom(value) }),
      emitted: this.emitted,
      artifacts: isWorkerAlive ? this.artifacts : [],
      durationMs: Math.round(performance.now() - this.startedAt),
    };
  }

  private write(stream: Stream, binary: string): void {
    const bytes = Uint8Array.from(binary.slice(0, this.room), (byte) => byte.charCodeAt(0));
    this.room -= bytes.length;
    this.append(stream, this.decoders[stream].decode(bytes, { stream: true }));
    if (bytes.length < binary.length) throw this.overflow();
  }

  private append(type: Stream, text: string): void {
    if (!text) return;
    this.text[type] += text;
    const last = this.unsent.at(-1);
    if (last?.type === type) last.text += text;
    else this.unsent.push({ type, text });
  }

  private record({ name, json }: Extract<Output, { type: 'emit' }>): void {
    const size = Math.max(new TextEncoder().encode(json + (name ?? '')).length, LEAST_RECORD_BYTES);
    if (size > this.room) throw this.overflow();
    this.room -= size;
    const emitted: Emitted = { ...(name && { name }), value: JSON.parse(json) };
    this.emitted.push(emitted);
    this.unsent.push({ type: 'emit', ...emitted });
  }

  private hold({ name, mediaType, base64 }: Extract<Output, { type: 'artifact' }>): void {
    const bytes = fromBase64(base64);
    const { artifactsPerRun, artifactBytes, heldArtifactBytes } = this.limits;
    const free = heldArtifactBytes - totalBytes(this.held.values());
    // `artifact()` raises an error first, unless the code has got around it.
    if (this.artifacts.length >= artifactsPerRun || bytes.length > Math.min(artifactBytes, free)) {
      throw new Ended('output-limit', 'Python was ended for going past the limits on artifacts.');
    }
    // Not a count, which would name another file after the window has reloaded.
    const artifact = { id: `artifact-${crypto.randomUUID().slice(-12)}`, name, mediaType, size: bytes.length };
    this.held.set(artifact.id, { ...artifact, bytes });
    this.artifacts.push(artifact);
    this.unsent.push({ type: 'artifact', ...artifact });
  }

  /** The run is over, so a long value is no reason to lose its variables. */
  private cutToRoom(value: string): string {
    const { read } = new TextEncoder().encodeInto(value, new Uint8Array(Math.min(this.room, value.length * 3)));
    return read < value.length ? `${value.slice(0, read)}…` : value;
  }

  private overflow(): Ended {
    const limit = exactCount(this.limits.outputBytes);
    return new Ended('output-limit', `Python was ended at the output limit of ${limit} bytes.`);
  }
}
