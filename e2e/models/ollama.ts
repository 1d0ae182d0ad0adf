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

/** A real Ollama on a free loopback port, with its own home, serving a small real model. */
export async function startOllama(): Promise<Ollama> {
  const conda = { name: 'ollama', version: '0.24.0', build: 'cpu*', homepage: 'https://ollama.com' };
  const program = findProgram('ollama') ?? join(ensureCondaPackage(conda), 'bin', 'ollama');
  const { name, folder } = await ensureModel();
  const home = await mkdtemp(join(tmpdir(), 'outrigger-ollama-'));
  const origin = `http://127.0.0.1:${await freePort()}`;
  const env = { PATH: process.env.PATH, HOME: home, OLLAMA_HOST: origin, OLLAMA_NO_CLOUD: '1' };
  const server = spawn(program, ['serve'], { env, stdio: 'ignore' });
  const exited = once(server, 'exit');

  async function stop(): Promise<void> {
    server.kill();
    await exited;
    await rm(home, { recursive: true, force: true });
  }

  try {
    await expect(() => fetch(origin)).toPass({ timeout: 60_000 });
    for (const model of [WITH_TOOLS, WITHOUT_TOOLS]) {
      await writeFile(join(home, 'Modelfile'), modelfile(folder, model === WITH_TOOLS));
      execFileSync(program, ['create', model], { env, cwd: home, stdio: 'pipe' });
    }
  } catch (error) {
    await stop();
    throw error;
  }
  return { origin, source: name, stop };
}
