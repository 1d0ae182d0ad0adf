import type { Tool } from './tool';

const LONGEST_WIRE_NAME = 64;
/**
 * No two of these names become the same one: only the last part has underscores, but for two built-in groups, whose
 * names no tool of `github` can take.
 */
const PLAIN_NAME = /^(mcp\/[a-z\d-]+|github_(actions|review)|(?!mcp\/|github\/(actions|review)_)[a-z\d-]+)\/[\w-]+$/i;

/**
 * `group/name` as `group_name`, which every server accepts, even for a name that a model made up. Where that would lose
 * something, a digest of the name follows. It depends on no other tool, so it is the same in every chat.
 */
export function wireName(toolName: string): string {
  const legal = toolName.replace(/[^\w-]/g, '_');
  if (!toolName.includes('/')) return legal.slice(0, LONGEST_WIRE_NAME) || 'unnamed';
  if (legal.length <= LONGEST_WIRE_NAME && PLAIN_NAME.test(toolName)) return legal;
  const digest = `_${shortDigest(toolName)}`;
  return legal.slice(0, LONGEST_WIRE_NAME - digest.length) + digest;
}

const wireNames = new WeakMap<Tool, string>();

/** For what goes through hundreds of tools at every step. */
export function wireNameOf(tool: Tool): string {
  let name = wireNames.get(tool);
  if (!name) wireNames.set(tool, (name = wireName(tool.name)));
  return name;
}

/** FNV-1a, since the platform's hashes cannot be had without waiting. */
function shortDigest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36).padStart(7, '0');
}
