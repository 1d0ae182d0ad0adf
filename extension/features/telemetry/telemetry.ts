import { ROOT_CONTEXT, SpanStatusCode, trace, type Context, type Tracer } from '@opentelemetry/api';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import type { ChatEvent } from '../../../shared/events';
import { unlessAborted } from '../../core/abort';
import type { Follower } from '../../core/chat/follower';
import { WholeReplies } from '../../core/chat/whole-replies';
import { Serial } from '../../core/serial';
import { withDeadline, type SecretStore } from '../../core/stored-secrets';
import { childrenOf, flatten, type Interval, type TurnInterval } from '../../core/timeline/intervals';
import { Timeline } from '../../core/timeline/timeline';
import { storedHeaders } from './credentials';
import { describeSpan, langsmithAttributes, type SpanSource } from './describe-span';
import { destinationOf } from './destination';
import { BATCH_MS, OtlpExporter, type ExporterParts } from './exporter';
import type { TelemetrySettings } from './settings';
import { TurnContent } from './turn-content';

export const MOST_QUEUED: number = 4096;
const BATCH_SPANS = 128;
const BATCH_DELAY_MS = 500;
const CLOSING_MS = 2000;

interface TelemetryParts extends Pick<ExporterParts, 'sleep' | 'report'> {
  settings: TelemetrySettings;
  version: string;
  store: SecretStore;
  /** `read` gives the same list until a secret changes. */
  secrets: { read(): Promise<string[]>; dispose(): void };
}

/** Exports each turn as one trace when it ends. It registers nothing globally, since other extensions share the host. */
export class Telemetry implements Follower {
  private readonly turns = new Map<string, { timeline: Timeline; content: TurnContent }>();
  private readonly replies = new WholeReplies();
  private readonly inOrder = new Serial();
  private readonly stopper = new AbortController();
  private readonly exporter: OtlpExporter;
  private readonly provider: TracerProvider;
  private readonly tracer: Tracer;
  private readonly readCredentials: ExporterParts['credentials'];
  /** As they stood with these secrets. A window that is closing can no longer read its secret storage. */
  private cached?: { known: string[]; credentials: Awaited<ReturnType<ExporterParts['credentials']>> };
  private queued = 0;

  /** Throws when the settings name no destination that may be used. */
  constructor(private readonly parts: TelemetryParts) {
    const { settings, version, store, sleep, report } = parts;
    const destination = destinationOf(settings);
    const credentials = async () => (await this.currentSecrets()).credentials;
    this.readCredentials = withDeadline(() => storedHeaders(store, destination));
    this.exporter = new OtlpExporter({ destination, credentials, signal: this.stopper.signal, sleep, report });
    const batches = new BatchSpanProcessor({
      exporter: this.exporter,
      maxQueueSize: MOST_QUEUED,
      maxExportBatchSize: BATCH_SPANS,
      scheduledDelayMillis: BATCH_DELAY_MS,
      exportTimeoutMillis: BATCH_MS,
    });
    const resource = resourceFromAttributes({ 'service.name': 'outrigger', 'service.version': version });
    this.provider = new TracerProvider({ resource, spanProcessors: [batches] });
    this.tracer = this.provider.getTracer('outrigger', version);
  }

  event(chatId: string, event: ChatEvent): Promise<void> {
    const reply = this.replies.apply(chatId, event);
    return this.inOrder.run(async () => {
      const { known } = await this.currentSecrets();
      const open = this.turns.get(chatId) ?? {
        timeline: new Timeline(),
        content: new TurnContent(this.parts.settings),
      };
      if (event.type === 'user' || event.type === 'turn-started') this.turns.set(chatId, open);
      if (event.type === 'turn-ended') this.turns.delete(chatId);
      open.content.apply(event, reply, known);
      const turn = open.timeline.apply(event);
      if (turn) this.queue(turn, { chatId, content: open.content, known });
    });
  }

  async flush(): Promise<void> {
    const flushed = this.inOrder.run(async () => {
      for (const [chatId, { timeline, content }] of this.turns) {
        const turn = timeline.running(Date.now());
        if (turn) this.queue({ ...turn, outcome: 'interrupted' }, { chatId, content, known: this.cached?.known ?? [] });
      }
      this.turns.clear();
      await Promise.allSettled([this.provider.forceFlush(), this.exporter.settled()]);
    });
    // The exporter has reported what failed.
    await unlessAborted(flushed, AbortSignal.timeout(CLOSING_MS)).catch(() => {});
  }

  /** What still waits is dropped, since the user may just have withdrawn consent to it. */
  dispose(): void {
    this.stopper.abort();
    this.parts.secrets.dispose();
    this.provider.shutdown().catch(() => {});
  }

  private async currentSecrets(): Promise<NonNullable<Telemetry['cached']>> {
    const known = await this.parts.secrets.read();
    if (this.cached?.known !== known) this.cached = { known, credentials: await this.readCredentials() };
    return this.cached;
  }

  /** Each parent comes before its children, so what fits of a turn is still a tree. */
  private queue(turn: TurnInterval, source: SpanSource): void {
    const before = this.queued;
    this.addSpans(turn, ROOT_CONTEXT, source);
    const dropped = flatten(turn).length - (this.queued - before);
    if (dropped > 0) this.parts.report(`${MOST_QUEUED} spans were already waiting, so ${dropped} more were dropped.`);
  }

  private addSpans(interval: Interval, parent: Context, source: SpanSource): void {
    if (this.queued - this.exporter.taken >= MOST_QUEUED) return;
    const { name, kind, attributes, error } = describeSpan(interval, source);
    const span = this.tracer.startSpan(name, { kind, attributes, startTime: new Date(interval.start) }, parent);
    if (error) span.setAttribute('error.type', error).setStatus({ code: SpanStatusCode.ERROR });
    if (this.parts.settings.destination === 'langsmith') span.setAttributes(langsmithAttributes(interval, source));
    span.end(new Date(interval.end));
    this.queued++;
    for (const child of childrenOf(interval)) this.addSpans(child, trace.setSpan(parent, span), source);
  }
}
