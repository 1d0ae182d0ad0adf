import * as z from 'zod';
import type { EmbeddedKind } from '../../../shared/models';
import type { ModelSettings } from '../../providers/provider';

const matching = (pattern: RegExp, error: string) => z.string({ error }).regex(pattern, { error });
const declared = z.int({ error: 'must be declared, within what the model’s export supports' });

const weights = z.object({
  model: matching(/^\w[\w.-]*\/\w[\w.-]*$/, 'must name a Hugging Face repository, as owner/name'),
  revision: matching(/^[\da-f]{40}$/, 'must be a commit’s whole 40-character hash, since a branch or a tag can move'),
  baseUrl: z.undefined({ error: 'does not apply. A mirror goes in outrigger.embedded.modelMirror' }).optional(),
});

/** What the profile of a model in the window needs besides the usual. */
export const embeddedSettings: Record<EmbeddedKind, z.ZodType<ModelSettings>> = {
  transformers: weights.extend({
    dtype: z.enum(['q4', 'q4f16', 'q8', 'int8', 'uint8', 'bnb4', 'fp16', 'fp32']).default('q4'),
    contextWindowTokens: z.int().default(4096),
    reservedOutputTokens: z.int().default(512),
  }),
  litert: weights.extend({
    file: matching(/^(\w[\w.-]*\/)*\w[\w.-]*\.litertlm$/, 'must be the path of a .litertlm file in the repository'),
    contextWindowTokens: declared,
    reservedOutputTokens: declared,
  }),
};
