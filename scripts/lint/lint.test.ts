import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../lib/paths.mjs';
import { createScratch } from '../testing/scratch';

/** Lints the files with the repository's configuration, and returns the findings by file. */
async function lint(files: Record<string, string>) {
  const folder = await createScratch(files);
  for (const path of ['.oxlintrc.json', 'scripts/lint', 'scripts/lib/paths.mjs']) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  const args = [join(root, 'node_modules/oxlint/bin/oxlint'), '--format=json', ...Object.keys(files)];
  const { stdout } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  const report = JSON.parse(stdout);
  expect(report.number_of_files).toBe(Object.keys(files).length);
  const findings: Record<string, string> = {};
  for (const { filename, code, message } of report.diagnostics) {
    findings[filename] = `${findings[filename] ?? ''}${code}: ${message}\n`;
  }
  return findings;
}

async function expectFindings(cases: [file: string, source: string, finding: string][]) {
  const findings = await lint(Object.fromEntries(cases.map(([file, source]) => [file, source])));
  expect(findings).toEqual(
    Object.fromEntries(cases.map(([file, , finding]) => [file, expect.stringContaining(finding)])),
  );
}

test('each import that crosses a border is reported with the rule that it breaks', async () => {
  await expectFindings([
    ['shared/a.ts', "import '../ui/x';", 'neither side'],
    ['shared/b.ts', "export * from '../extension/core/x';", 'neither side'],
    ['shared/c.ts', "import 'node:fs';", 'without vscode and Node'],
    ['ui/a.ts', "export type { X } from '../extension/core/x';", 'never import each other'],
    ['ui/b.ts', "export type X = import('vscode').Uri;", 'without vscode and Node'],
    ['ui/c.ts', "export { string } from 'zod';", 'only types from zod'],
    ['ui/d.ts', "import './testing/host';", 'never imports tests'],
    ['ui/features/a/x.ts', "import '../b/x';", 'another feature'],
    ['extension/a.ts', "void import('../ui/x');", 'never import each other'],
    ['extension/core/a.ts', "import 'vscode';", 'without vscode and Node'],
    ['extension/core/b.ts', "import 'path';", 'without vscode and Node'],
    ['extension/core/c.ts', "import '../providers/x';", 'only core and shared'],
    ['extension/core/log/d.ts', "import '../../features/a';", 'only core and shared'],
    ['extension/features/a/x.ts', "import '../b';", 'another feature'],
    ['extension/features/a/deep/x.ts', "import '../../ab/x';", 'another feature'],
    ['extension/features/a/y.ts', "import 'vscode';", 'files import vscode'],
    ['extension/features/a/z.vscode.ts', "import 'node:fs';", 'import Node modules'],
    ['extension/features/a/w.ts', "import './run.node';", 'Node-only files'],
    ['extension/main.web.ts', "import './node/x';", 'Node-only files'],
    ['extension/vscode/a.ts', "import './b';", 'no-cycle'],
    ['extension/vscode/b.ts', "import './a';", 'no-cycle'],
  ]);
});

test('imports within the borders, and any import in a test, pass', async () => {
  const findings = await lint({
    'ui/a.ts': "export type { ZodType } from 'zod'; import '../shared/x';",
    'extension/core/log/a.ts': "import '../x'; import '../../../shared/x'; import 'zod';",
    'extension/features/a/deep/x.ts': "import '../b'; import '../../../core/x';",
    'extension/features/a/x.vscode.ts': "import 'vscode';",
    'extension/features/a/x.node.ts': "import 'node:fs'; import '../../node/x';",
    'extension/main.node.ts': "import './features/a/x.node'; import './features/b';",
    'extension/core/a.test.ts': "import 'node:fs'; import '../features/a'; import '../../e2e/servers/x';",
    'ui/testing/a.ts': "import 'node:fs'; import '../../extension/core/x';",
  });
  expect(findings).toEqual({});
});

test('focused and skipped tests, any, and broken hooks are reported', async () => {
  await expectFindings([
    ['ui/a.test.ts', "import { test } from 'vitest'; test.only('a', () => {});", 'no-focused-tests'],
    ['ui/b.test.ts', "import { test } from 'vitest'; test.skip('a', () => {});", 'no-disabled-tests'],
    ['e2e/specs/a.spec.ts', "import { test } from '../harness'; test.skip();", 'no-restricted-properties'],
    ['ui/c.ts', 'export type X = any;', 'no-explicit-any'],
    ['ui/d.tsx', "import { useId } from 'react'; export const A = (p) => p.a && useId();", 'rules-of-hooks'],
    ['ui/e.tsx', 'export const A = () => <img src="a" />;', 'alt-text'],
  ]);
});
