import type { Plugin } from 'vite';

/** The MCP SDK's client imports Ajv as its default validator. It is always given another, so Ajv would only be weight. */
export function leaveOutAjv(): Plugin {
  return {
    name: 'leave-out-ajv',
    enforce: 'pre',
    apply: 'build',
    load: {
      filter: { id: /@modelcontextprotocol[\\/]sdk[\\/].*[\\/]ajv-provider\.js$/ },
      handler: () => "export { CfWorkerJsonSchemaValidator as AjvJsonSchemaValidator } from './cfworker-provider.js';",
    },
  };
}
