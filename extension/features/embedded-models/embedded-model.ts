import type { EmbeddedKind } from '../../../shared/models';
import type { ModelSettings } from '../../providers/provider';

/** The weights that a profile names, and the room that they are loaded with. */
export interface EmbeddedModel {
  runtime: EmbeddedKind;
  /** `owner/name` on the hub. */
  repository: string;
  revision: string;
  /** The `dtype` of an ONNX export, or the path of a LiteRT file. */
  variant: string;
  windowTokens: number;
  outputTokens: number;
}

/** A profile that lacks any of these is refused when it is read. */
export function embeddedModelOf(runtime: EmbeddedKind, settings: ModelSettings): EmbeddedModel {
  const { model, revision = '', dtype = '', file = '', contextWindowTokens = 0, reservedOutputTokens = 0 } = settings;
  return {
    runtime,
    repository: model,
    revision,
    variant: runtime === 'litert' ? file : dtype,
    windowTokens: contextWindowTokens,
    outputTokens: reservedOutputTokens,
  };
}

/** Where its files are kept. A mirror holds the same files, so it is no part of this. */
export function folderOf({ repository, revision, variant }: EmbeddedModel): string {
  return `${repository} ${variant} ${revision}`;
}

/** The same for two profiles that one loaded model can serve. */
export function loadKeyOf(model: EmbeddedModel): string {
  return `${folderOf(model)} ${model.runtime === 'litert' ? model.windowTokens : ''}`;
}

export function nameOf({ repository }: EmbeddedModel): string {
  return repository.slice(repository.indexOf('/') + 1);
}
