import * as z from 'zod';
import type { ToolSpec } from '../model';
import { head } from '../text';
import { isOutside, type Tool } from '../tool';
import { wireName } from '../wire-name';
import { soundSchema } from './sound-schema';

/** Some servers refuse a longer one. */
const LONGEST_DESCRIPTION = 1024;

const specs = new WeakMap<Tool, ToolSpec>();

export function specOf(tool: Tool): ToolSpec {
  let spec = specs.get(tool);
  if (!spec) {
    const description = isOutside(tool) ? head(tool.description, LONGEST_DESCRIPTION).toWellFormed() : tool.description;
    spec = {
      name: wireName(tool.name),
      description,
      parameters: parametersOf(tool),
      ...(isOutside(tool) && { isOutside: true }),
    };
    specs.set(tool, spec);
  }
  return spec;
}

function parametersOf(tool: Tool): ToolSpec['parameters'] {
  if (tool.parameters) return soundSchema(tool.parameters);
  const { $schema: _, ...parameters } = z.toJSONSchema(tool.schema, { io: 'input', override: dropIntegerBounds });
  return parameters;
}

/** The bounds of a safe integer tell a model nothing, and cost tokens in every request. */
function dropIntegerBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
