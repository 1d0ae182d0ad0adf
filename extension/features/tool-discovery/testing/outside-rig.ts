import * as z from 'zod';
import type { Tool } from '../../../core/tool';
import { wholeProduct } from '../../../testing/whole-product';

/** The whole product, with tools from outside that a test can change. */
export async function outsideRig(settings: Record<string, unknown> = {}) {
  const product = await wholeProduct({ settings: { defaultProfile: 'large', ...settings } });
  const installed: Tool[] = [];
  const ran: string[] = [];
  const late: Tool[] = [];
  product.features.add({
    outsideTools: {
      list: async () => installed,
      hidden: async () => [{ name: 'extension/stray', description: 'Stray.', reason: 'No extension declares it.' }],
      refresh: async () => void installed.push(...late.splice(0)),
    },
  });

  function tool(name: string, rest: Partial<Tool> = {}): Tool {
    const server = name.split('/')[1]!;
    return {
      name,
      description: 'Does one thing.',
      schema: z.looseObject({}),
      parameters: { type: 'object' },
      source: `https://${server}.test/mcp`,
      specialty: server,
      effect: 'execute',
      prepare: async () => ({ title: name, run: async () => ({ content: `ran ${ran.push(name) && name}` }) }),
      ...rest,
    };
  }

  const outside = (request = -1) => product.sent(request).tools.filter((name) => name.startsWith('mcp_'));
  return { ...product, ...(await product.openChat()), installed, late, ran, tool, outside };
}
