import type { Page, Request } from 'playwright-core';
import { counted } from '../../../shared/amounts';
import { oneLine } from '../../core/text';
import { explainFailure, type PortRule } from './loopback';

const KINDS = [
  'console error',
  'page error',
  'failed request',
  'HTTP error',
  'unanswered request',
  'interruption',
] as const;
type Kind = (typeof KINDS)[number];

const KEPT_OF_A_KIND = 10;
const LINE_LENGTH = 400;
/** A page that polls always has a young request open. */
const OVERDUE_MS = 2000;

const ignore = () => {};
const brief = (url: string) => oneLine(url, LINE_LENGTH / 2);

/** What went wrong on a page since it was last asked. It also turns down whatever would wait for a person. */
export class PageEvents {
  private found = new Map<Kind, { count: number; lines: string[] }>();
  /** With the time at which each began. */
  private readonly unanswered = new Map<Request, number>();

  constructor(page: Page, allows: PortRule) {
    const context = page.context();
    context.on('console', (message) => {
      // Chromium also logs each failed request, which has its own list.
      const isEcho = message.args().length === 0 && message.text().startsWith('Failed to load resource');
      if (message.type() === 'error' && !isEcho) this.add('console error', message.text());
    });
    page.on('pageerror', (error) => this.add('page error', error.stack || error.message));
    context.on('request', (request) => this.unanswered.set(request, performance.now()));
    context.on('requestfailed', (request) => {
      this.unanswered.delete(request);
      const error = request.failure()?.errorText ?? 'failed';
      // The page itself gave it up, or went elsewhere.
      if (error === 'net::ERR_ABORTED') return;
      const cause = explainFailure(request.url(), error, allows);
      this.add('failed request', `${request.method()} ${brief(request.url())}: ${cause}`);
    });
    page.on('websocket', (socket) =>
      socket.on('socketerror', (error) =>
        this.add('failed request', `WebSocket ${brief(socket.url())}: ${explainFailure(socket.url(), error, allows)}`),
      ),
    );
    context.on('response', (response) => {
      this.unanswered.delete(response.request());
      if (response.status() < 400) return;
      this.add('HTTP error', `${response.status()} ${response.request().method()} ${brief(response.url())}`);
    });

    context.on('dialog', (dialog) => {
      if (dialog.type() === 'beforeunload') return void dialog.accept().catch(ignore);
      this.add('interruption', `Dismissed the ${dialog.type()} dialog: ${dialog.message()}`);
      dialog.dismiss().catch(ignore);
    });
    context.on('page', (popup) => {
      this.add('interruption', `Closed a new window: ${popup.url()}`);
      popup.close().catch(ignore);
    });
    page.on('download', (download) => this.add('interruption', `Refused a download: ${download.suggestedFilename()}`));
    page.on('filechooser', () => this.add('interruption', 'Left a file chooser unanswered'));
  }

  /** Whether a request that began since the last report has had no answer. */
  get isWaiting(): boolean {
    return this.unanswered.size > 0;
  }

  /** `counts` are such as "2 console errors". The page wrote most of `report`. */
  take(): { counts: string[]; report: string } {
    for (const [request, since] of this.unanswered) {
      if (performance.now() - since > OVERDUE_MS)
        this.add('unanswered request', `${request.method()} ${brief(request.url())}`);
    }
    this.unanswered.clear();
    const { found } = this;
    this.found = new Map();
    const sections = KINDS.flatMap((kind) => {
      const { count = 0, lines = [] } = found.get(kind) ?? {};
      return count === 0 ? [] : { heading: counted(count, kind), lines };
    });
    return {
      counts: sections.map(({ heading }) => heading),
      report: sections.map(({ heading, lines }) => [`${heading}:`, ...lines].join('\n- ')).join('\n\n'),
    };
  }

  private add(kind: Kind, text: string): void {
    const { count = 0, lines = [] } = this.found.get(kind) ?? {};
    const line = oneLine(text, LINE_LENGTH);
    if (lines.length < KEPT_OF_A_KIND && !lines.includes(line)) lines.push(line);
    this.found.set(kind, { count: count + 1, lines });
  }
}
