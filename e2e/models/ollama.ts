import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ensureCondaPackage } from '../../scripts/lib/conda.mjs';
import { findProgram } from '../../scripts/lib/programs.mjs';
import { ensureModel } from './download';
import { freePort } from './free-port';

export interface Ollama {
  origin: string;
  /** Where the weights came from. */
  source: string;
  stop(): Promise<void>;
}

export interface EmptyOllama extends Omit<Ollama, 'source'> {
  create(model: string, modelfile: string): Promise<void>;
}

/** The same weights twice: Ollama offers native tools only for a model whose template has a place for them. */
export const WITH_TOOLS = 'with-tools';
export const WITHOUT_TOOLS = 'without-tools';

const toolList = `{{ if .Tools }}

You can call these functions:
{{ range .Tools }}{{ .Function }}
{{ end }}To call one, answer with <tool_call>{"name": NAME, "arguments": ARGUMENTS}</tool_call>{{ end }}`;

const toolCalls = `{{ if .ToolCalls }}<tool_call>
{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}{{ end }}
</tool_call>{{ end }}`;

const modelfile = (folder: string, hasTools: boolean) => `FROM ${folder}
PARAMETER temperature 0
PARAMETER num_predict 120
PARAMETER stop <|im_end|>
TEMPLATE """<|im_start|>system
{{ .System }}${hasTools ? toolList : ''}<|im_end|>
{{ range .Messages }}{{ if ne .Role "system" }}<|im_start|>{{ if eq .Role "tool" }}user{{ else }}{{ .Role }}{{ end }}
{{ .Content }}${hasTools ? toolCalls : ''}<|im_end|>
{{ end }}{{ end }}<|im_start|>assistant
"""`;

/** A real Ollama with no models, on a free loopback port and with its own home. `variables` may name another port. */
export async function serveOllama(variables: Record<string, string> = {}): Promise<EmptyOllama> {
  const conda = { name: 'ollama', version: '0.24.0', build: 'cpu*', homepage: 'https://ollama.com' };
  const program = findProgram('ollama') ?? join(ensureCondaPackage(conda), 'bin', 'ollama');
  const home = await mkdtemp(join(tmpdir(), 'outrigger-ollama-'));
  const origin = variables.OLLAMA_HOST ?? `http://127.0.0.1:${await freePort()}`;
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_HOST: origin, OLLAMA_NO_CLOUD: '1', ...variables };
  const server = spawn(program, ['serve'], { env, stdio: 'ignore' });
  const exited = once(server, 'exit');

  async function create(model: string, text: string): Promise<void> {
    await writeFile(join(home, 'Modelfile'), text);
    execFileSync(program, ['create', model], { env, cwd: home, stdio: 'pipe' });
  }

  async function stop(): Promise<void> {
    server.kill();
    await exited;
    await rm(home, { recursive: true, force: true });
  }

  try {
    await expect(() => fetch(origin)).toPass({ timeout: 60_000 });
  } catch (error) {
    await stop();
    throw error;
  }
  return { origin, create, stop };
}

/** The same, serving a small real model. */
export async function startOllama(): Promise<Ollama> {
  const { name, folder } = await ensureModel();
  const { origin, create, stop } = await serveOllama();
  try {
    for (const model of [WITH_TOOLS, WITHOUT_TOOLS]) await create(model, modelfile(folder, model === WITH_TOOLS));
  } catch (error) {
    await stop();
    throw error;
  }
  return { origin, source: name, stop };
}
