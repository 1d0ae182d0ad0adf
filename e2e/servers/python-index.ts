import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type PublishedFile, publish, type Release, SAMPLE_RELEASES } from './python-wheels';

const JSON_FORM = 'application/vnd.pypi.simple.v1+json';

export interface PythonIndexOptions {
  /** By default `SAMPLE_RELEASES`. */
  releases?: Release[];
  /** Speaks only PEP 503, as many mirrors do. */
  isHtmlOnly?: boolean;
  /** Offers each wheel's METADATA beside it (PEP 658). On by default. */
  offersMetadata?: boolean;
  /** What the mirror of Pyodide's distribution holds, by file name. */
  pyodideFiles?: Record<string, Uint8Array>;
}

export interface PythonIndex {
  /** For the setting `outrigger.python.indexUrl`. */
  indexUrl: string;
  /** For the setting `outrigger.python.pyodideUrl`. */
  pyodideUrl: string;
  requests: { path: string; headers: IncomingHttpHeaders }[];
  /** Answers for a path in place of the index. */
  overrides: Map<string, (response: ServerResponse) => void>;
  close(): void;
}

/** A package index and a mirror of Pyodide on loopback. It answers no preflight, and only to normalized names. */
export async function startPythonIndex(options: PythonIndexOptions = {}): Promise<PythonIndex> {
  const { releases = SAMPLE_RELEASES, offersMetadata = true, pyodideFiles = {} } = options;
  const files = releases.map(publish).map((file) => (offersMetadata ? file : { ...file, metadata: undefined }));
  const bodies = new Map(Object.entries(pyodideFiles).map(([name, bytes]) => [`/pyodide/${name}`, bytes]));
  for (const { fileName, bytes, metadata } of files) {
    bodies.set(`/files/${fileName}`, bytes);
    if (metadata) bodies.set(`/files/${fileName}.metadata`, Buffer.from(metadata));
  }

  const requests: PythonIndex['requests'] = [];
  const overrides: PythonIndex['overrides'] = new Map();
  const server = createServer(({ url: path = '', method, headers }, response) => {
    requests.push({ path, headers });
    const send = (status: number, type: string, body: string | Uint8Array) =>
      void response.writeHead(status, { 'content-type': type, vary: 'accept' }).end(body);
    if (method !== 'GET') return send(405, 'text/plain', 'Method Not Allowed');
    response.setHeader('access-control-allow-origin', '*');
    if (overrides.has(path)) return overrides.get(path)?.(response);

    const body = bodies.get(path);
    if (body) return send(200, 'application/octet-stream', body);
    const listed = files.filter(({ project }) => path === `/simple/${project}/`);
    if (!listed.length) return send(404, 'text/plain', 'Not Found');
    const { accept = '*/*' } = headers;
    if (!options.isHtmlOnly && accept.includes(JSON_FORM)) return send(200, JSON_FORM, jsonPage(listed));
    if (/text\/html|\*\/\*/.test(accept)) return send(200, 'text/html; charset=utf-8', htmlPage(listed));
    send(406, 'text/plain', 'Not Acceptable');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    indexUrl: `${origin}/simple/`,
    pyodideUrl: `${origin}/pyodide/`,
    requests,
    overrides,
    close: () => void server.close().closeAllConnections(),
  };
}

function jsonPage(files: PublishedFile[]): string {
  return JSON.stringify({
    meta: { 'api-version': '1.0' },
    name: files[0]?.project,
    files: files.map(({ fileName, sha256, metadata, release }) => ({
      filename: fileName,
      url: `../../files/${fileName}`,
      hashes: { sha256 },
      'requires-python': release.requiresPython ?? null,
      yanked: release.yanked ?? false,
      'core-metadata': Boolean(metadata),
    })),
  });
}

function htmlPage(files: PublishedFile[]): string {
  const escape = (text: string) =>
    text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;').replace(/"/g, '&#34;');
  const anchors = files.map(({ fileName, sha256, metadata, release: { requiresPython, yanked } }) => {
    const attributes = [
      `href="../../files/${fileName}#sha256=${sha256}"`,
      requiresPython && `data-requires-python="${escape(requiresPython)}"`,
      yanked && (yanked === true ? 'data-yanked' : `data-yanked="${escape(yanked)}"`),
      metadata && 'data-core-metadata="true"',
    ];
    return `<a ${attributes.filter(Boolean).join(' ')}>${fileName}</a><br>`;
  });
  return `<!DOCTYPE html>\n<html><body>\n${anchors.join('\n')}\n</body></html>`;
}
