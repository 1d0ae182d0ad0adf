import * as z from 'zod';
import type { WebPageCardData } from '../../../shared/web';
import { oneLine } from '../../core/text';
import type { Tool, ToolOutput } from '../../core/tool';
import { markUntrusted } from '../../core/untrusted';
import type { WebPage } from './download.node';
import { splitIntoParts } from './paging';
import type { Network } from './request.node';

const KEPT_PAGES = 8;

const schema = z.object({ url: z.string(), part: z.int().min(1).optional() });

const cardOf = ({ url, redirects }: WebPageCardData) => ({ kind: 'web-page', data: { url, redirects } });

export function readPageTool(workerPath: string, network?: Network): Tool<z.infer<typeof schema>> {
  /** The latest pages, so that a later part needs no request, and belongs to the same text as the first. */
  let kept: { chatId: string; page: WebPage }[] = [];
  return {
    name: 'web/read_page',
    specialty: 'web',
    description:
      'Fetch a public https URL, such as online documentation, as text. It runs no scripts and cannot search.',
    schema,
    effect: 'network',
    async prepare({ url: given, part = 1 }, { chatId }) {
      const url = (await import('./addresses')).parsePublicUrl(given);
      const title = `Read ${oneLine(url.host + url.pathname.replace(/\/$/, ''), 120)}`;
      const known = kept.find(
        (each) => each.chatId === chatId && [each.page.redirects[0], each.page.url].includes(url.href),
      )?.page;
      if (known && part > 1)
        return { title, card: cardOf(known), onlyReads: true, run: async () => outputOf(known, part) };
      return {
        title,
        card: cardOf({ url: url.href, redirects: [] }),
        // The URL itself can carry anything that the model has read.
        asksInAuto: true,
        deadlineMs: 60_000,
        async run(context) {
          const page = await (await import('./download.node')).download(url, context, workerPath, network);
          if ('denial' in page) return { outcome: 'denied', content: page.denial, summary: 'Redirect denied' };
          kept = [{ chatId, page }, ...kept].slice(0, KEPT_PAGES);
          return outputOf(page, part);
        },
      };
    },
  };
}

function outputOf(page: WebPage, part: number): ToolOutput {
  const parts = splitIntoParts(page.text);
  const text = parts[part - 1];
  if (text === undefined) throw new Error(`The page has no part ${part}: its last is ${parts.length}.`);
  const place = parts.length > 1 ? `Part ${part} of ${parts.length}` : undefined;
  const lines = [
    `URL: ${page.url}`,
    page.redirects.length > 0 && `Redirected from: ${page.redirects.join(' → ')}`,
    place && (part < parts.length ? `${place}. Call again with part ${part + 1} for more.` : `${place}.`),
    page.isCut && 'The page is larger than 1 MiB. The rest was not read.',
    text.trim() ? markUntrusted(text) : 'The page has no text. It may need scripts, which are not run.',
  ];
  return { content: lines.filter(Boolean).join('\n'), summary: place, card: cardOf(page) };
}
