import { isOutside, type Tool } from '../tool';

/** The result of a call whose tool is no longer the one that it was made to. An approval was for that one alone. */
export function lapseOf(
  tool: Tool,
  tools: Tool[],
): { outcome: 'failed'; content: string; summary: string } | undefined {
  const current = tools.find(({ name }) => name === tool.name);
  if (current === tool || (current && definitionOf(current) === definitionOf(tool))) return undefined;
  const [cause, next] = current
    ? ['changed', 'Call it again if it is still needed.']
    : ['was removed or switched off', 'Go on without it.'];
  return {
    outcome: 'failed',
    content: `This tool ${cause} while the call waited, so nothing ran. ${next}`,
    summary: `Not run: the tool ${cause} while the call waited`,
  };
}

/** A built-in tool never changes. */
function definitionOf(tool: Tool): string {
  return isOutside(tool) ? JSON.stringify([tool.source, tool.effect, tool.description, tool.parameters]) : '';
}
