import * as z from 'zod';
import type { ModelFile } from '../../../shared/embedded';
import { Failure } from '../../core/failure';
import { parseJson } from '../../core/json';
import { addressOf, fetchFrom, refusal, type Source } from './source';
import { folderOf, type EmbeddedModel } from './embedded-model';

const HUB = 'https://huggingface.co';
const MOST_DATA_FILES = 100;

const tree = z.array(
  z.object({ path: z.string(), size: z.number(), oid: z.string(), lfs: z.object({ oid: z.string() }).nullish() }),
);

type Describe = (name: string, isOptional?: boolean) => Promise<ModelFile | undefined>;

/** A model's files on Hugging Face, or on a mirror of it. */
export function hubSource(model: EmbeddedModel, mirror: string): Source {
  const hub = addressOf(mirror, HUB, 'modelMirror');
  const { repository, revision } = model;
  const base = `${hub}/${repository}/resolve/${revision}`;

  async function list(signal: AbortSignal): Promise<ModelFile[]> {
    const inTree = await readTree(`${hub}/api/models/${repository}/tree/${revision}?recursive=true`, signal);
    const describe: Describe = async (name, isOptional) => inTree.get(name) ?? sizeUp(base, name, signal, isOptional);
    // A tree that holds the weights is trusted to hold the rest, which spares a request for each file that is absent.
    return filesOf(model, inTree.has(weightsOf(model)) ? async (name) => inTree.get(name) : describe);
  }
  return { folder: folderOf(model), base, list };
}

async function filesOf(model: EmbeddedModel, describe: Describe): Promise<ModelFile[]> {
  const need = async (name: string): Promise<ModelFile> => {
    const file = await describe(name);
    if (file) return file;
    throw new Failure(`${model.repository} has no ${name} at revision ${model.revision.slice(0, 7)}.`, {
      detail: 'Check the profile, and the mirror if one is set.',
      remedy: 'open-settings',
    });
  };
  const weights = await need(weightsOf(model));
  if (model.runtime === 'litert') return [weights];

  const required = await Promise.all(['config.json', 'tokenizer.json', 'tokenizer_config.json'].map(need));
  const optional = await Promise.all(
    ['generation_config.json', 'chat_template.jinja'].map((name) => describe(name, true)),
  );
  const files = [...required, ...optional.filter((file) => file !== undefined), weights];
  // Large weights lie beside the graph, in numbered files.
  for (let index = 0; index < MOST_DATA_FILES; index++) {
    const data = await describe(`${weights.name}_data${index > 0 ? `_${index}` : ''}`, true);
    if (!data) break;
    files.push(data);
  }
  return files;
}

function weightsOf({ runtime, variant }: EmbeddedModel): string {
  if (runtime === 'litert') return variant;
  return `onnx/model${{ fp32: '', q8: '_quantized' }[variant] ?? `_${variant}`}.onnx`;
}

/** Empty for a mirror that is only a folder of files. */
async function readTree(url: string, signal: AbortSignal): Promise<Map<string, ModelFile>> {
  const response = await fetchFrom(url, { signal });
  if (response.status === 429 || response.status >= 500) throw refusal(response, url);
  const entries = tree.safeParse(parseJson(await response.text())).data ?? [];
  return new Map(
    entries.map(({ path, size, oid, lfs }) => [
      path,
      { name: path, size, hash: lfs ? { kind: 'sha256', hex: lfs.oid } : { kind: 'git', hex: oid } },
    ]),
  );
}

async function sizeUp(
  base: string,
  name: string,
  signal: AbortSignal,
  isOptional?: boolean,
): Promise<ModelFile | undefined> {
  const url = `${base}/${name}`;
  // With a range, a server does not compress, so the length is the file's own.
  const response = await fetchFrom(url, { method: 'HEAD', headers: { range: 'bytes=0-' }, signal });
  // A bucket that may not be listed answers 403 for a file that it lacks.
  if (response.status === 404 || (response.status === 403 && isOptional)) return undefined;
  if (!response.ok) throw refusal(response, url);
  const size = Number(response.headers.get('content-length'));
  if (size > 0) return { name, size };
  throw new Failure(`${new URL(url).host} does not say how large ${name} is.`, { remedy: 'open-settings' });
}
