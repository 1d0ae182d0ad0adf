import { expect, test } from 'vitest';
import { parsePath } from '../../core/workspace/paths';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import type { Machine } from './check';
import { detectChecks, isProse } from './detect';
import { runsAllOf } from './same-command';

const scripts = (all: object, rest: object = {}) => JSON.stringify({ scripts: all, ...rest });
const tested = scripts({ test: 'vitest' });
const gradleWrapper = (version: string) => ({
  gradlew: '',
  'gradle/wrapper/gradle-wrapper.properties': `distributionUrl=https\\://example.invalid/gradle-${version}-bin.zip\n`,
});
const NONE = '.: no tests';
const PYTEST = '-B -m pytest -p no:cacheprovider';
const GRADLE = 'test --offline --no-daemon --console=plain';

async function checksFor(files: Record<string, string>, edited: string, isWindows = false) {
  const { workspace } = await diskWorkspace(files);
  const machine = {
    isWindows,
    buildFolderFor: () => 'SCRATCH',
    hasDistribution: (_, name) => name === 'gradle-9-bin',
  } as Machine;
  return detectChecks(
    workspace,
    edited.split(' ').map((path) => parsePath(workspace, path)),
    machine,
  );
}

test.each<[string, Record<string, string>, string, string[]]>([
  ['an unknown project', { 'a.js': '' }, 'a.js a.py a.c', []],
  [
    'npm’s placeholder',
    { 'package.json': scripts({ test: 'echo "Error: no test specified" && exit 1' }) },
    'a.js',
    [NONE],
  ],
  ['a script that only prints', { 'package.json': scripts({ test: 'echo ok' }) }, 'a.js', [NONE]],
  ['no source, and no tests', { 'package.json': '{}' }, 'a.txt package.json', []],
  ['a linter alone', { 'package.json': scripts({ lint: 'eslint' }) }, 'a.css', ['.: npm run lint', NONE]],
  [
    'a linter below the tests',
    { 'package.json': tested, 'p/package.json': scripts({ lint: 'eslint' }) },
    'p/a.js',
    ['p: npm run lint', '.: npm test'],
  ],
  ['a broken manifest', { 'package.json': '{' }, 'package.json', ['.: npm test']],
  [
    'types, lint and tests',
    { 'package.json': scripts({ test: 'jest', lint: 'eslint', typecheck: 'tsc', build: 'tsc' }) },
    'a.ts',
    ['.: npm run typecheck', '.: npm run lint', '.: npm test'],
  ],
  [
    'lint that the tests run',
    { 'package.json': scripts({ pretest: 'npm run lint', test: 'jest', lint: 'eslint' }) },
    'a.ts',
    ['.: npm test'],
  ],
  [
    'lint that only rewrites',
    { 'package.json': scripts({ test: 'jest', lint: 'eslint --fix' }) },
    'a.ts',
    ['.: npm test'],
  ],
  [
    'a watcher with a twin',
    { 'package.json': scripts({ test: 'jest --watch', 'test:ci': 'jest' }) },
    'a.js',
    ['.: npm run test:ci'],
  ],
  ['Angular', { 'package.json': scripts({ test: 'ng test' }) }, 'a.ts', ['.: npm test -- --watch=false']],
  [
    'a hook that installs',
    { 'package.json': scripts({ pretest: 'npm ci', test: 'jest' }) },
    'a.js',
    ['.: npm test (it installs packages)'],
  ],
  [
    'missing packages',
    { 'package.json': scripts({ test: 'jest' }, { devDependencies: { jest: '1' } }) },
    'a.js',
    ['.: npm test (its packages are not installed)'],
  ],
  ['Bun', { 'package.json': tested, 'bun.lock': '' }, 'a.js', ['.: bun --no-install run test']],
  [
    'a named manager',
    { 'package.json': scripts({ test: 'jest' }, { packageManager: 'yarn@4.0.0' }) },
    'a.js',
    ['.: yarn test'],
  ],
  [
    'a manager that is a command',
    { 'package.json': scripts({ test: 'jest' }, { packageManager: 'rm -r x@1' }) },
    'a.js',
    ['.: npm test'],
  ],
  [
    'a monorepo',
    {
      'package.json': tested,
      'yarn.lock': '',
      'p/a/package.json': tested,
      'p/b/package.json': '{}',
      'p/c/package.json': tested,
    },
    'p/a/src/x.ts p/a/y.css p/b/x.ts',
    ['p/a: yarn test', '.: yarn test'],
  ],
  ['two languages in one folder', { 'package.json': tested, 'pytest.ini': '' }, 'a.py', [`.: python3 ${PYTEST}`]],
  [
    'a virtual environment above',
    { '.venv/pyvenv.cfg': '', 'api/pyproject.toml': '[tool.pytest.ini_options]' },
    'api/a.py',
    [`api: ../.venv/bin/python ${PYTEST}`],
  ],
  ['Python without tests', { 'pyproject.toml': '[project]' }, 'a.py', [NONE]],
  ['Python tests in subfolders', { 'setup.py': '', 'tests/unit/test_a.py': '' }, 'a.py', [`.: python3 ${PYTEST}`]],
  [
    'a crate that was built',
    { 'Cargo.toml': '', 'target/x': '', 'a/Cargo.toml': '' },
    'a/src/lib.rs',
    ['a: cargo test --offline --no-fail-fast'],
  ],
  [
    'a Maven module',
    { 'pom.xml': '<module>libs/a</module>', 'libs/a/pom.xml': '' },
    'libs/a/A.java',
    ['.: mvn -B --offline test'],
  ],
  [
    'a Gradle subproject',
    { 'settings.gradle.kts': '', 'app/build.gradle.kts': '', ...gradleWrapper('9') },
    'app/A.kt',
    [`.: ./gradlew ${GRADLE}`],
  ],
  ['a wrapper that would download', { 'build.gradle': '', ...gradleWrapper('8') }, 'A.java', [`.: gradle ${GRADLE}`]],
  [
    'a configured CMake build',
    { 'CMakeLists.txt': '', 'src/CMakeLists.txt': '', 'build/CMakeCache.txt': '' },
    'src/a.cpp',
    ['.: cmake --build build && ctest --test-dir build --output-on-failure'],
  ],
  ['a Makefile', { Makefile: '.PHONY: test\ntest := 1\nall check: a\n' }, 'a.c', ['.: make check']],
  ['a Makefile without tests', { Makefile: 'all:\npytest:\ntest-data:\n' }, 'a.c', [NONE]],
])('%s', async (_, files, edited, expected) => {
  const checks = await checksFor(files, edited);
  expect(
    checks.map(
      ({ folder, command, obstacle, isMissing }) =>
        `${folder.path}: ${isMissing ? 'no tests' : command}${obstacle ? ` (${obstacle})` : ''}`,
    ),
  ).toEqual(expected);
});

test('commands for Windows are in cmd’s words', async () => {
  const checks = await checksFor({ 'go.mod': '', 'pytest.ini': '', 'venv/pyvenv.cfg': '' }, 'a.go a.py', true);
  expect(checks.map(({ command }) => command)).toEqual([
    'set GOPROXY=off&& go test ./...',
    `.\\venv\\Scripts\\python ${PYTEST}`,
  ]);
});

test('prose is known by its name, unless it lies among tests', () => {
  const paths = ['README.md', 'docs/a.rst', '1:LICENSE', 'CMakeLists.txt', 'requirements.txt', 'tests/a.md', 'a.mdx'];
  expect(paths.filter(isProse)).toEqual(paths.slice(0, 3));
});

test.each([
  [
    'a.js',
    ['npm test', 'npm run test', 'CI=true npm test --silent 2>&1', 'npx vitest'],
    [
      'npm test || true',
      'npm test | tail',
      'npm test; echo',
      'npm test &',
      'npm test\ntrue',
      'npm test -- a.test.js',
      'npx vitest -t adds',
      'echo npm test',
      '! npm test',
    ],
  ],
  ['a.py', ['pytest', 'python -m pytest -q'], ['pytest -k adds', 'pytest tests/test_a.py', 'pytest --collect-only']],
  ['a.rs', ['cargo test', 'cargo test -q'], ['cargo test adds', 'cargo test --no-run', 'cargo check']],
  ['a.go', ['go test -v ./...'], ['go test', 'go test -run X ./...']],
  ['A.java', ['mvn -q test'], ['mvn test -DskipTests', 'mvn test -Dtest=A']],
])('only a whole, unmasked run stands for the check of %s', async (edited, whole, others) => {
  const files = { 'package.json': tested, 'pytest.ini': '', 'Cargo.toml': '', 'go.mod': '', 'pom.xml': '' };
  const [check] = await checksFor(files, edited);
  expect([...whole, ...others].filter((command) => runsAllOf(check!, command))).toEqual(whole);
});
