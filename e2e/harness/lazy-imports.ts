import Module from 'node:module';

type Compile = (this: unknown, code: string, filename: string) => unknown;

/**
 * Lets the product's own code run in a test's process. Playwright turns TypeScript into CommonJS but leaves `import()`
 * to Node, which cannot load such a file, so a relative one becomes a `require`.
 */
export function followLazyImports(): void {
  const loader = Module.prototype as unknown as Record<'_compile', Compile>;
  const compile = loader['_compile'];
  loader['_compile'] = function (code, filename) {
    const lazy = /\bimport\((['"]\.[^'"]+['"])\)/g;
    // A spec's `import()` is text for a page to run.
    const source = /(?<!\.spec)\.ts$/.test(filename)
      ? code.replace(lazy, 'Promise.resolve().then(() => require($1))')
      : code;
    return compile.call(this, source, filename);
  };
}
