/**
 * A module hook of Node's. tsx takes `import('./name.node')` for a native add-on, and would not find `name.node.ts`.
 * @type {import('node:module').ResolveHook}
 */
export function resolve(specifier, context, next) {
  return next(/^\..*\.node$/.test(specifier) ? `${specifier}.ts` : specifier, context);
}
