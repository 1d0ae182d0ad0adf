import * as z from 'zod';
import type { ToolSpec } from '../model';
import { wireName, type Tool } from '../tool';

const specs = new WeakMap<Tool, ToolSpec>();

export function specOf(tool: Tool): ToolSpec {
  let spec = specs.get(tool);
  if (!spec) {
    const { $schema: _, ...parameters } = z.toJSONSchema(tool.schema, { io: 'input', override: dropIntegerBounds });
    spec = { name: wireName(tool.name), description: tool.description, parameters };
    specs.set(tool, spec);
  }
  return spec;
}

/** The bounds of a safe integer tell a model nothing, and cost tokens in every request. */
function dropIntegerBounds({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
