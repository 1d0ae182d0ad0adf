import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { UI_FOLDER } from '../../standalone';

const STATIC_IMPORT = /\b(?:from|import)\s*["'`](\.[^"'`]+\.js)["'`]/g;
/** A dynamic import becomes a `require` inside an arrow function. */
const STATIC_REQUIRE = /(?<!=>[\w$.(]*)\brequire\(["'`](\.[^"'`]+\.js)["'`]\)/g;

/** The scripts that must be loaded before the composer's runs, and that one. */
export function composerScripts(): string[] {
  return withImports(join(UI_FOLDER, 'composer.js'), STATIC_IMPORT);
}

/** Gzipped. */
export function bytesBeforeMessageBox(): number {
  return composerScripts().reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
}

/** For a user who lists MCP servers, whose definitions VS Code asks for at once. */
export function bytesAtActivation(): number {
  const definitions = readdirSync('dist/node/chunks').find((name) => /^definitions\.vscode-.*\.js$/.test(name))!;
  const entries = [resolve('dist/node/extension.js'), resolve('dist/node/chunks', definitions)];
  const scripts = new Set(entries.flatMap((entry) => withImports(entry, STATIC_REQUIRE)));
  return [...scripts].reduce((sum, file) => sum + readFileSync(file).length, 0);
}

function withImports(entry: string, pattern: RegExp): string[] {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, path] of readFileSync(file, 'utf8').matchAll(pattern)) files.add(join(dirname(file), path!));
  }
  return [...files];
}
