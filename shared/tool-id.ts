import type { ToolId } from './contract/permissions';

export function isSameTool(a: ToolId, b: ToolId): boolean {
  return a.tool === b.tool && a.source === b.source;
}
