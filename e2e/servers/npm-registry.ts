import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

interface Manifest {
  name: string;
  version: string;
}

export interface NpmRegistry {
  origin: string;
  /** The paths that were asked for. */
  requests: string[];
  /** A project's `.npmrc` that keeps npm to this registry. */
  npmrc: string;
  close(): void;
}

/** A registry on loopback. A name's last manifest is its latest. */
export async function startNpmRegistry(manifests: Manifest[]): Promise<NpmRegistry> {
  const requests: string[] = [];
  const bodies = new Map<string, string | Buffer>();
  const server = createServer(({ url = '' }, response) => {
    const path = decodeURIComponent(url);
    requests.push(path);
    const type = path.endsWith('.tgz') ? 'application/octet-stream' : 'application/json';
    response.writeHead(bodies.has(path) ? 200 : 404, { 'content-type': type }).end(bodies.get(path) ?? '{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const published = manifests.map((manifest) => {
    const [path, tarball] = [`/${manifest.name}/-/${manifest.version}.tgz`, pack(manifest)];
    bodies.set(path, tarball);
    return { ...manifest, dist: { tarball: origin + path, shasum: createHash('sha1').update(tarball).digest('hex') } };
  });
  for (const { name, version } of published) {
    const versions = Object.fromEntries(
      published.filter((each) => each.name === name).map((each) => [each.version, each]),
    );
    bodies.set(`/${name}`, JSON.stringify({ name, 'dist-tags': { latest: version }, versions }));
  }
  const npmrc = `registry=${origin}\n@test:registry=${origin}\naudit=false\n`;
  return { origin, requests, npmrc, close: () => void server.close().closeAllConnections() };
}

function pack(manifest: Manifest): Buffer {
  const folder = mkdtempSync(join(tmpdir(), 'outrigger-package-'));
  mkdirSync(join(folder, 'package'));
  writeFileSync(join(folder, 'package/package.json'), JSON.stringify(manifest));
  const tarball = execFileSync('tar', ['-czf', '-', '-C', folder, 'package']);
  rmSync(folder, { recursive: true });
  return tarball;
}
