import { existsSync } from 'node:fs';
import { copyFile, mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { CONFIG_FILES, ensureFiles, modelFolder, type Repo } from './download';
import { exportToOnnx, type Dtype } from './onnx-export';

const QWEN = { name: 'onnx-community/Qwen3-0.6B-ONNX', revision: 'da1453100cf3ff33ef56d17983fc7a8648706db6' };
const SMOL = { name: 'HuggingFaceTB/SmolLM2-135M-Instruct', revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac' };

/** Best first. Unquantized, Qwen is too large for WebAssembly. */
const CANDIDATES: Record<Dtype, Repo[]> = { q4: [QWEN, SMOL], fp32: [SMOL] };
const WEIGHTS: Record<Dtype, string> = { q4: 'onnx/model_q4.onnx', fp32: 'onnx/model.onnx' };

export interface OnnxModel extends Repo {
  dtype: Dtype;
  /** By their paths in the repository, as `startModelHub` takes them. */
  files: Record<string, { path: string }>;
  /** The ONNX file was made on this machine, and is not the publisher's. */
  isExported: boolean;
}

/** The first published model that is in the per-user cache or on Hugging Face, or else an export of SmolLM2. */
export async function ensureOnnxModel(dtype: Dtype = 'q4'): Promise<OnnxModel> {
  // The weights come first, because they are what a mirror may lack.
  const paths = [WEIGHTS[dtype], ...CONFIG_FILES];
  const filesIn = (folder: string) => Object.fromEntries(paths.map((path) => [path, { path: join(folder, path) }]));
  for (const repo of CANDIDATES[dtype]) {
    const folder = folderOf(repo, dtype);
    if (await ensureFiles(repo, paths, folder)) return { ...repo, dtype, files: filesIn(folder), isExported: false };
  }
  return { ...SMOL, dtype, files: filesIn(await ensureExport(SMOL, dtype)), isExported: true };
}

async function ensureExport(repo: Repo, dtype: Dtype): Promise<string> {
  const folder = folderOf(repo, `${dtype}-exported`);
  if (existsSync(folder)) return folder;
  const source = folderOf(repo, 'safetensors');
  if (!(await ensureFiles(repo, ['model.safetensors', ...CONFIG_FILES], source))) {
    throw new Error(`No ONNX model could be downloaded, nor the weights of ${repo.name} to export one from.`);
  }
  const partial = `${folder}.partial`;
  await rm(partial, { recursive: true, force: true });
  await mkdir(join(partial, 'onnx'), { recursive: true });
  console.log(`Exporting ${repo.name} to ONNX (${dtype}) into ${folder}`);
  exportToOnnx(source, dtype, join(partial, WEIGHTS[dtype]));
  for (const file of CONFIG_FILES) await copyFile(join(source, file), join(partial, file));
  await rename(partial, folder);
  return folder;
}

function folderOf({ name, revision }: Repo, variant: string): string {
  return modelFolder(name, revision.slice(0, 7), variant);
}
