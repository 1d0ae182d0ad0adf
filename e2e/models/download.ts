import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { cacheDir } from '../../scripts/lib/paths.mjs';

/** Best first. All three use the ChatML prompt format. */
const CANDIDATES = ['Qwen/Qwen3-0.6B', 'Qwen/Qwen2.5-0.5B-Instruct', 'HuggingFaceTB/SmolLM2-135M-Instruct'];

/** What a chat model needs beside its weights. */
export const CONFIG_FILES: string[] = [
  'config.json',
  'generation_config.json',
  'tokenizer.json',
  'tokenizer_config.json',
];

export interface Repo {
  name: string;
  revision: string;
}

/** The first candidate that is in the per-user cache, or that Hugging Face serves. */
export async function ensureModel(): Promise<{ name: string; folder: string }> {
  for (const name of CANDIDATES) {
    const folder = modelFolder(name);
    if (await ensureFiles({ name, revision: 'main' }, [...CONFIG_FILES, 'model.safetensors'], folder)) {
      return { name, folder };
    }
  }
  throw new Error(`None of these models could be downloaded: ${CANDIDATES.join(', ')}.`);
}

/** A folder in the per-user cache. */
export function modelFolder(name: string, ...variant: string[]): string {
  return join(cacheDir, 'models', [name.replace('/', '--'), ...variant].join('--'));
}

/** Downloads all the files or none, unless the folder exists. Returns false when Hugging Face does not serve one. */
export async function ensureFiles({ name, revision }: Repo, files: string[], folder: string): Promise<boolean> {
  if (existsSync(folder)) return true;
  const partial = `${folder}.partial`;
  for (const file of files) {
    const response = await fetch(`https://huggingface.co/${name}/resolve/${revision}/${file}`).catch(() => undefined);
    if (!response?.ok || !response.body) {
      console.log(`${name}/${file} is not available (${response ? `HTTP ${response.status}` : 'no connection'}).`);
      await rm(partial, { recursive: true, force: true });
      return false;
    }
    console.log(`Downloading ${name}/${file} into ${folder}`);
    await mkdir(dirname(join(partial, file)), { recursive: true });
    await pipeline(response.body, createWriteStream(join(partial, file)));
  }
  await rename(partial, folder);
  return true;
}
