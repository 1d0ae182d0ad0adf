import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { cacheDir } from '../../scripts/lib/paths.mjs';
import { findProgram } from '../../scripts/lib/programs.mjs';
import { outline } from '../servers/otlp/spans';
import { freePort } from './free-port';

/** As in `collector/go.mod`. */
const VERSION = '0.165.0';

export interface Collector {
  origin: string;
  /** Of the spans that it has printed. */
  outline(): string[];
  stop(): Promise<void>;
}

/** Builds it from its Go modules into the per-user cache, unless it is there. */
function ensureCollector(): string {
  const folder = join(cacheDir, `otelcol-${VERSION}`);
  const program = join(folder, 'otelcol');
  if (existsSync(program)) return program;
  const go = findProgram('go');
  if (!go) throw new Error('The Collector needs Go 1.26 or newer, and go is not on PATH.');
  console.log(`Building the OpenTelemetry Collector ${VERSION} in ${folder}`);
  cpSync(join(__dirname, 'collector'), folder, { recursive: true });
  const options = { cwd: folder, stdio: 'inherit', env: { ...process.env, CGO_ENABLED: '0' } } as const;
  execFileSync(go, ['mod', 'tidy'], options);
  // Without optimization it builds sooner.
  execFileSync(go, ['build', '-gcflags=all=-N -l', '-o', program], options);
  return program;
}

export async function startCollector(): Promise<Collector> {
  const program = ensureCollector();
  const address = `127.0.0.1:${await freePort()}`;
  const folder = await mkdtemp(join(tmpdir(), 'outrigger-collector-'));
  const config = {
    receivers: { otlp: { protocols: { http: { endpoint: address, cors: { allowed_origins: ['http://*'] } } } } },
    exporters: { debug: { verbosity: 'detailed' } },
    service: {
      telemetry: { metrics: { level: 'none' } },
      pipelines: { traces: { receivers: ['otlp'], exporters: ['debug'] } },
    },
  };
  await writeFile(join(folder, 'config.yaml'), JSON.stringify(config));
  const child = spawn(program, ['--config', join(folder, 'config.yaml')], { stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(child, 'exit');
  let printed = '';
  child.stderr.on('data', (data) => (printed += data));
  async function stop(): Promise<void> {
    child.kill();
    await exited;
    await rm(folder, { recursive: true });
  }
  try {
    await expect.poll(() => printed, { timeout: 60_000 }).toContain('Everything is ready');
  } catch (error) {
    await stop();
    throw error;
  }
  return { origin: `http://${address}`, outline: () => outline(spansIn(printed)), stop };
}

function spansIn(printed: string): Parameters<typeof outline>[0] {
  return printed
    .split(/^Span #\d+$/m)
    .slice(1)
    .map((block) => {
      const field = (name: string) => new RegExp(`^ +${name} *: (.*)$`, 'm').exec(block)?.[1] ?? '';
      const time = (name: string) => Date.parse(field(name).replace(' ', 'T').replace(' +0000 UTC', 'Z'));
      return {
        traceId: field('Trace ID'),
        id: field('ID'),
        parentId: field('Parent ID') || undefined,
        name: field('Name'),
        start: time('Start time'),
        end: time('End time'),
        isError: field('Status code') === 'Error',
      };
    });
}
