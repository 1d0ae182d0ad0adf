import { isBuiltin } from 'node:module';
import type { Plugin } from 'vite';

/** Fails the build where Vite would put an empty stand-in for a Node module, which breaks only when it is used. */
export function forbidNodeImports(environmentName: string): Plugin {
  return {
    name: 'forbid-node-imports',
    enforce: 'pre',
    applyToEnvironment: (environment) => environment.name === environmentName,
    resolveId(id, importer) {
      if (isBuiltin(id)) this.error(`${importer} imports "${id}", which the Web Worker host does not have.`);
    },
  };
}
