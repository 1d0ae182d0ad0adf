import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ensureCondaPackage } from '../../scripts/lib/conda.mjs';
import { findProgram } from '../../scripts/lib/programs.mjs';
import { freePort } from './free-port';

const CONDA = {
  name: 'llama.cpp',
  version: '9222',
  build: 'cpu*',
  executable: 'llama-server',
  homepage: 'https://github.com/ggml-org/llama.cpp',
};

/** A real llama.cpp server on a free loopback port. */
export async function serveLlamaCpp(
  gguf: string,
  more: string[] = [],
): Promise<{ origin: string; stop(): Promise<void> }> {
  const program = findProgram(CONDA.executable) ?? join(ensureCondaPackage(CONDA), 'bin', CONDA.executable);
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const options = ['--model', gguf, '--host', '127.0.0.1', '--port', String(port), '--ctx-size', '2048', '--seed', '1'];
  const server = spawn(program, [...options, '--threads', '1', ...more], { stdio: 'ignore' });
  const exited = once(server, 'exit');

  async function stop(): Promise<void> {
    server.kill();
    await exited;
  }

  try {
    await expect(async () => expect((await fetch(`${origin}/health`)).ok).toBe(true)).toPass({ timeout: 120_000 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { origin, stop };
}
