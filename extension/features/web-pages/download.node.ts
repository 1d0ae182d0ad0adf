import { STATUS_CODES, type IncomingMessage } from 'node:http';
import { messageOf } from '../../../shared/errors';
import type { WebPageCardData } from '../../../shared/web';
import { deniedResult } from '../../core/agent/prompts';
import type { ToolContext } from '../../core/tool';
import { parsePublicUrl } from './addresses';
import { readBody } from './body.node';
import { convertInWorker } from './convert.node';
import { internet, requestPinned, type Network } from './request.node';
import { decodeText, refuseUnlessText } from './text-types';

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

export interface WebPage extends WebPageCardData {
  text: string;
  /** It went on past the size limit. */
  isCut: boolean;
}

/** The first URL is approved already. Each redirect is put to the user before its name is resolved. */
export async function download(
  first: URL,
  { signal, ask }: ToolContext,
  workerPath: string,
  network: Network = internet,
): Promise<WebPage | { denial: string }> {
  const redirects: string[] = [];
  for (let url = first; ;) {
    const response = await requestPinned(url, network, signal);
    const { location } = response.headers;
    if (!location || !REDIRECTS.has(response.statusCode ?? 0)) {
      const { text, isHtml, isCut } = await readText(response, signal).finally(() => response.destroy());
      const readable = isHtml ? await convertInWorker(workerPath, text, url.href, signal) : text;
      return { url: url.href, redirects, text: readable, isCut };
    }
    response.destroy();
    if (redirects.push(url.href) > MAX_REDIRECTS)
      throw new Error(`The page redirects more than ${MAX_REDIRECTS} times.`);
    url = redirectTarget(location, url);
    const data: WebPageCardData = { url: url.href, redirects: [...redirects] };
    const title = `Follow redirect ${redirects.length} to ${url.host}`;
    const { allowed, reason } = await ask({ title, card: { kind: 'web-page', data } });
    if (!allowed) return { denial: `The page redirects to ${url.host}. ${deniedResult(reason)}` };
  }
}

function redirectTarget(location: string, from: URL): URL {
  try {
    // Node reads a header as Latin-1, and servers write UTF-8.
    return parsePublicUrl(Buffer.from(location, 'latin1').toString(), from);
  } catch (error) {
    throw new Error(`The page’s redirect was refused. ${messageOf(error)}`, { cause: error });
  }
}

async function readText(response: IncomingMessage, signal: AbortSignal) {
  const { statusCode = 0, headers } = response;
  // The server's own words for a status would reach the model outside the fence.
  if (statusCode >= 300) throw new Error(`The server answered ${statusCode} ${STATUS_CODES[statusCode] ?? ''}`.trim());
  const contentType = headers['content-type'] ?? '';
  refuseUnlessText(contentType);
  const { bytes, isCut } = await readBody(response).catch((error: unknown) => {
    signal.throwIfAborted();
    throw new Error(`The page did not arrive whole. ${messageOf(error)}`, { cause: error });
  });
  return { ...decodeText(bytes, contentType), isCut };
}
