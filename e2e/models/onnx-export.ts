import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { condaPrefix, ensureCondaPackage } from '../../scripts/lib/conda.mjs';
import { findProgram, run } from '../../scripts/lib/programs.mjs';

export type Dtype = 'q4' | 'fp32';

/** From conda-forge, because PyPI's build for Linux brings gigabytes of CUDA. */
const TORCH = { name: 'pytorch', version: '2.13.0', build: 'cpu*py311*', homepage: 'https://pytorch.org' };
const PACKAGES = [
  'onnxruntime-genai==0.18.0',
  'onnxruntime==1.32.0',
  'onnx==1.24.0',
  'onnx-ir==1.2.0',
  'transformers==5.27.1',
  'numpy==2.4.6',
];

const BUILDER_OPTIONS: Record<Dtype, string[]> = {
  // Shared embeddings need GatherBlockQuantized, which Transformers.js's default WebAssembly build has only for WebGPU.
  q4: ['--precision', 'int4', '--extra_options', 'hf_token=false', 'shared_embeddings=false'],
  fp32: ['--precision', 'fp32', '--extra_options', 'hf_token=false'],
};

/** Puts the weights into the graph's file, and sizes the cache's last axis, which Transformers.js would make 0. */
const FINISH = `import json, sys, onnx
built, target = sys.argv[1:]
model = onnx.load(f"{built}/model.onnx")
head_size = json.load(open(f"{built}/genai_config.json"))["model"]["decoder"]["head_size"]
for value in [*model.graph.input, *model.graph.output]:
    for axis in value.type.tensor_type.shape.dim:
        if axis.dim_param == "kv_cache_dim":
            axis.dim_value = head_size
onnx.save(model, target)
`;

/** Turns a folder with safetensors into one ONNX file with a KV cache, by ONNX Runtime's model builder. */
export function exportToOnnx(source: string, dtype: Dtype, target: string): void {
  const prefix = ensureTools();
  const work = mkdtempSync(join(tmpdir(), 'outrigger-onnx-'));
  // Otherwise a wheel loads the system's libstdc++ first, which can be too old for PyTorch.
  const env = { ...process.env, LD_LIBRARY_PATH: join(prefix, 'lib'), ORT_DISABLE_TELEMETRY: '1' };
  const python = (...args: string[]) =>
    run(join(prefix, 'bin/python'), args, { cwd: work, env, stdio: 'pipe', maxBuffer: Infinity });
  try {
    const places = ['--input', source, '--output', 'built', '--execution_provider', 'cpu'];
    python('-m', 'onnxruntime_genai.models.builder', ...places, ...BUILDER_OPTIONS[dtype]);
    python('-c', FINISH, 'built', target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}

/** Installs a Python environment into the per-user cache, unless it is there. */
function ensureTools(): string {
  const prefix = condaPrefix(TORCH);
  const done = join(prefix, 'installed');
  const wanted = PACKAGES.join(' ');
  if (existsSync(done) && readFileSync(done, 'utf8') === wanted) return prefix;
  if (!findProgram('micromamba', 'mamba', 'conda')) {
    throw new Error('Exporting a model to ONNX needs micromamba, mamba or conda on PATH: https://mamba.readthedocs.io');
  }
  ensureCondaPackage(TORCH);
  console.log(`Installing ${wanted} from PyPI into ${prefix}`);
  const quietly = ['--quiet', '--no-compile', '--root-user-action=ignore'];
  run(join(prefix, 'bin/python'), ['-m', 'pip', 'install', ...quietly, ...PACKAGES]);
  writeFileSync(done, wanted);
  return prefix;
}
