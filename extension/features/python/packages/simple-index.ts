import * as z from 'zod';
import { parseJson } from '../../../core/json';
import { decodeText } from '../../../core/log/storage';
import type { Server } from './server';

const ACCEPT = 'application/vnd.pypi.simple.v1+json, application/vnd.pypi.simple.v1+html;q=0.2, text/html;q=0.1';
const LARGEST_PAGE = 32 * 2 ** 20;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

export interface IndexFile {
  fileName: string;
  url: URL;
  sha256: string | undefined;
  requiresPython: string;
  /** The reason, which can be empty, if it was withdrawn. */
  yanked: string | undefined;
  /** Its METADATA can be had without the wheel (PEP 658). */
  hasMetadata: boolean;
}

const jsonPage = z.object({
  meta: z.object({ 'api-version': z.string().startsWith('1.') }),
  files: z.array(
    z.object({
      filename: z.string(),
      url: z.string(),
      hashes: z.object({ sha256: z.string().optional() }),
      'requires-python': z.string().nullish(),
      yanked: z.union([z.boolean(), z.string()]).nullish(),
      'core-metadata': z.unknown().optional(),
    }),
  ),
});

/** Every file of a package, from either form of the simple API (PEP 691 and 503). */
export async function listFiles(index: Server, name: string, signal: AbortSignal): Promise<IndexFile[]> {
  const { host } = index.base;
  const page = await index.get(new URL(`${name}/`, index.base), LARGEST_PAGE, signal, ACCEPT);
  if (!page) throw new Error(`${host} has no package of this name.`);
  if (!page.bytes) throw new Error(`Its list of files on ${host} is too large.`);
  const read = page.mediaType.endsWith('html') ? filesInHtml : filesInJson;
  const files = read(decodeText(page.bytes), page.url);
  if (!files) throw new Error(`${host} did not answer as a package index does. ${index.advice}`);
  if (!files.length) throw new Error(`${host} lists no files for this name. ${index.advice}`);
  return files;
}

function filesInJson(text: string, pageUrl: string): IndexFile[] | undefined {
  return jsonPage
    .safeParse(parseJson(text))
    .data?.files.filter(({ url }) => URL.canParse(url, pageUrl))
    .map((file) => ({
      fileName: file.filename,
      url: new URL(file.url, pageUrl),
      sha256: file.hashes.sha256?.toLowerCase(),
      requiresPython: file['requires-python'] ?? '',
      yanked: file.yanked === true ? '' : file.yanked || undefined,
      hasMetadata: Boolean(file['core-metadata']),
    }));
}

/** A worker has no DOMParser, and the page is no more than a list of anchors. */
function filesInHtml(html: string, pageUrl: string): IndexFile[] {
  const anchors = html.matchAll(/<a\s((?:[^<>"']|"[^"]*"|'[^']*')*)>([^<]*)/gi);
  return [...anchors].flatMap(([, tag = '', text = '']) => {
    const attributes = attributesIn(tag);
    const href = attributes.get('href');
    if (!href || !URL.canParse(href, pageUrl)) return [];
    const url = new URL(href, pageUrl);
    return {
      fileName: decodeEntities(text).trim(),
      url,
      sha256: /^#sha256=(\w+)$/.exec(url.hash.toLowerCase())?.[1],
      requiresPython: attributes.get('data-requires-python') ?? '',
      yanked: attributes.get('data-yanked'),
      hasMetadata: attributes.has('data-core-metadata'),
    };
  });
}

function attributesIn(tag: string): Map<string, string> {
  const attributes = tag.matchAll(/([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?/g);
  return new Map(
    Array.from(attributes, ([, name = '', ...values]) => [name.toLowerCase(), decodeEntities(values.join(''))]),
  );
}

function decodeEntities(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-f]+));/gi, (entity, name?: string, code?: string) =>
    name ? (ENTITIES[name.toLowerCase()] ?? entity) : String.fromCharCode(Number(`0${code}`)),
  );
}
