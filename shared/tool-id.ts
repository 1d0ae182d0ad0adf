import type { ToolId } from './contract/permissions';
import type { RuleAction } from './permissions';

export function isSameTool(a: ToolId, b: ToolId): boolean {
  return a.tool === b.tool && a.source === b.source;
}

/** Only an allowance ends when a tool from outside changes its source, as a server does with each new key. */
export function covers(rule: ToolId & { action: RuleAction }, id: ToolId): boolean {
  const areOutside = rule.source !== undefined && id.source !== undefined;
  return areOutside && rule.action !== 'allow' ? rule.tool === id.tool : isSameTool(rule, id);
}
