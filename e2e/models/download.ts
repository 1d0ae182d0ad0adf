import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { cacheDir } from '../../scripts/lib/paths.mjs';

/** Best first. All three use the ChatML prompt format. */
const CANDIDATES = ['Qwen/Qwen3-0.6B', 'Qwen/Qwen2.5-0.5B-Instruct', 'HuggingFaceTB/SmolLM2-135M-Instruct'];
const FILES = ['config.json', 'generation_config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/** The first candidate that is in the per-user cache, or that Hugging Face serves. */
export async function ensureModel(): Promise<{ name: string; folder: string }> {
  for (const name of CANDIDATES) {
    const folder = join(cacheDir, 'models', name.replace('/', '--'));
    if (existsSync(folder) || (await download(name, folder))) return { name, folder };
  }
  throw new Error(`None of these models could be downloaded: ${CANDIDATES.join(', ')}.`);
}

async function download(name: string, folder: string): Promise<boolean> {
  const partial = `${folder}.partial`;
  await mkdir(partial, { recursive: true });
  for (const file of FILES) {
    const response = await fetch(`https://huggingface.co/${name}/resolve/main/${file}`);
    if (!response.ok || !response.body) {
      console.log(`${name} is not available (HTTP ${response.status}).`);
      await rm(partial, { recursive: true });
      return false;
    }
    console.log(`Downloading ${name}/${file} into ${folder}`);
    await pipeline(response.body, createWriteStream(join(partial, file)));
  }
  await rename(partial, folder);
  return true;
}
