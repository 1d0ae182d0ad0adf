import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Registry {
  /** The one model that it holds, by the name that pulls it. It has a model's header, and no weights. */
  model: string;
  /** For Ollama's SSL_CERT_FILE. */
  certificate: string;
  /** The first byte of each request for the weights. */
  offsets: number[];
  /** Until this is called, the weights stall at their half. */
  release(): void;
  close(): Promise<void>;
}

const WEIGHTS_BYTES = 40_000_000;

function header(): Buffer {
  const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
  const u64 = (value: number) => Buffer.concat([u32(value), u32(0)]);
  const text = (value: string) => Buffer.concat([u64(value.length), Buffer.from(value)]);
  const [UINT32, STRING] = [u32(4), u32(8)];
  const architecture = [text('general.architecture'), STRING, text('llama')];
  const window = [text('llama.context_length'), UINT32, u32(4096)];
  return Buffer.concat([Buffer.from('GGUF'), u32(3), u64(0), u64(2), ...architecture, ...window]);
}

const digestOf = (blob: Buffer) => `sha256:${createHash('sha256').update(blob).digest('hex')}`;
const entry = (mediaType: string, blob: Buffer) => ({ mediaType, digest: digestOf(blob), size: blob.length });

/** A loopback registry from which a real Ollama can pull. */
export async function startRegistry(): Promise<Registry> {
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-registry-'));
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const subject = ['-subj', '/CN=registry', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate, ...subject];
  execFileSync('openssl', request, { stdio: 'pipe' });

  const weights = Buffer.concat([header()], WEIGHTS_BYTES);
  const template = Buffer.from('{{ .Tools }}{{ range .Messages }}{{ .Content }}{{ end }}');
  const config = Buffer.from(
    JSON.stringify({ model_format: 'gguf', model_family: 'llama', model_type: '7.6B', file_type: 'Q4_K_M' }),
  );
  const manifest = {
    schemaVersion: 2,
    config: entry('application/vnd.docker.container.image.v1+json', config),
    layers: [
      entry('application/vnd.ollama.image.model', weights),
      entry('application/vnd.ollama.image.template', template),
    ],
  };
  const blobs = new Map([weights, template, config].map((blob) => [digestOf(blob), blob]));
  const offsets: number[] = [];
  let isStalling = true;

  function serve({ url = '', method, headers }: IncomingMessage, response: ServerResponse): void {
    if (url === '/v2/team/sample/manifests/latest') return void response.end(JSON.stringify(manifest));
    const blob = blobs.get(url.split('/').at(-1)!);
    if (!blob) return void response.writeHead(404).end();
    if (method === 'HEAD') return void response.writeHead(200, { 'content-length': blob.length }).end();
    // Ollama first asks where the bytes are.
    if (!headers.range) return void response.writeHead(200, { location: url }).end();
    const start = parseInt(headers.range.replace('bytes=', ''));
    response.writeHead(206, { 'content-length': blob.length - start });
    if (blob === weights) offsets.push(start);
    if (blob === weights && isStalling) response.write(blob.subarray(start, WEIGHTS_BYTES / 2));
    else response.end(blob.subarray(start));
  }

  const server = createServer({ key: await readFile(key), cert: await readFile(certificate) }, serve);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    model: `127.0.0.1:${(server.address() as AddressInfo).port}/team/sample:latest`,
    certificate,
    offsets,
    release: () => void (isStalling = false),
    async close() {
      server.close().closeAllConnections();
      await rm(folder, { recursive: true });
    },
  };
}
