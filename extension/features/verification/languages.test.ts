import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, test, vi, type TestContext } from 'vitest';
import { replace, verifyRig } from './testing/rig';

interface Project {
  name: string;
  /** Commands that succeed where the toolchain is installed. */
  needs: string[];
  /** It holds `a + b`. */
  source: string;
  files: Record<string, string>;
  /** What makes it a project with one test, and one with none. */
  tested: Record<string, string>;
  untested?: Record<string, string>;
  summary: string;
  /** What its tool cannot be kept from writing. */
  leaves?: RegExp;
}

const SUM_JAVA = 'class Sum { static int add(int a, int b) { return a + b; } }\n';
const SUM_C = 'int add(int a, int b) { return a + b; }\n';
const CMAKE = 'cmake_minimum_required(VERSION 3.20)\nproject(sum C)\nenable_testing()\nadd_library(sum sum.c)\n';
const POM = `<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>sum</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency></dependencies></project>`;
const MAVEN_REPOSITORY = process.env.OUTRIGGER_TEST_MAVEN_REPOSITORY ?? join(homedir(), '.m2', 'repository');

const maven: Project = {
  name: 'Java with Maven',
  needs: ['mvn --version'],
  source: 'src/main/java/Sum.java',
  files: {
    'pom.xml': POM,
    'src/main/java/Sum.java': SUM_JAVA,
    '.mvn/maven.config': `-Dmaven.repo.local=${MAVEN_REPOSITORY}`,
  },
  tested: {
    'src/test/java/SumTest.java':
      'public class SumTest { @org.junit.Test public void adds() { org.junit.Assert.assertEquals(3, Sum.add(1, 2)); } }',
  },
  summary: 'mvn test (1 test)',
  leaves: /^target\b/,
};

const projects: Project[] = [
  {
    name: 'Node',
    needs: ['npm --version'],
    source: 'sum.js',
    files: { 'package.json': '{"scripts":{"test":"node --test"}}', 'sum.js': 'exports.add = (a, b) => a + b;\n' },
    tested: {
      'sum.test.js': "require('node:test')('adds', () => require('assert').equal(require('./sum').add(1, 2), 3));",
    },
    summary: 'npm test (1 test)',
  },
  {
    name: 'Python with pytest',
    needs: ['python3 -m pytest --version'],
    source: 'adder.py',
    files: { 'pytest.ini': '', 'adder.py': 'def add(a, b): return a + b\n' },
    tested: { 'tests/test_add.py': 'from adder import add\ndef test_adds(): assert add(1, 2) == 3\n' },
    summary: 'python3 pytest (1 test)',
  },
  {
    name: 'Python with unittest',
    needs: ['python3 --version'],
    source: 'adder.py',
    files: { 'adder.py': 'def add(a, b): return a + b\n' },
    tested: {
      'tests/test_add.py':
        'import unittest, adder\nclass T(unittest.TestCase):\n  def test_adds(self): self.assertEqual(adder.add(1, 2), 3)\n',
    },
    untested: { 'tests/test_add.py': 'import unittest\nclass T(unittest.TestCase): pass\n' },
    summary: 'python3 unittest discover (1 test)',
  },
  {
    name: 'Rust',
    needs: ['cargo --version'],
    source: 'src/lib.rs',
    files: {
      'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
      'src/lib.rs': 'pub fn add(a: i32, b: i32) -> i32 { a + b }\n',
    },
    tested: { 'tests/sum.rs': '#[test]\nfn adds() { assert_eq!(sum::add(1, 2), 3); }\n' },
    summary: 'cargo test (1 test)',
    leaves: /^Cargo\.lock$/,
  },
  {
    name: 'Go',
    needs: ['go version'],
    source: 'sum.go',
    files: {
      'go.mod': 'module sum\n\ngo 1.18\n',
      'sum.go': 'package sum\n\nfunc Add(a, b int) int { return a + b }\n',
    },
    tested: {
      'sum_test.go':
        'package sum\n\nimport "testing"\n\nfunc TestAdds(t *testing.T) { if Add(1, 2) != 3 { t.Fail() } }\n',
    },
    summary: 'go test ./...',
  },
  maven,
  {
    // It needs only a JDK, while Maven needs plugins that a new machine does not have.
    name: 'Java with Make',
    needs: ['javac --version', 'make --version'],
    source: 'Sum.java',
    files: { 'Sum.java': SUM_JAVA },
    tested: {
      'SumTest.java': 'class SumTest { public static void main(String[] all) { assert Sum.add(1, 2) == 3; } }',
      Makefile: 'test:\n\tjavac -d classes *.java\n\tjava -ea -cp classes SumTest\n',
    },
    untested: { Makefile: 'test:\n' },
    summary: 'make test',
    leaves: /^classes\b/,
  },
  {
    name: 'C with CMake',
    needs: ['cmake --version', 'cc --version', 'make --version'],
    source: 'sum.c',
    files: { 'sum.c': SUM_C },
    tested: {
      'check.c': 'int add(int, int);\nint main(void) { return add(1, 2) != 3; }\n',
      'CMakeLists.txt': `${CMAKE}add_executable(check check.c)\ntarget_link_libraries(check sum)\nadd_test(adds check)\n`,
    },
    untested: { 'CMakeLists.txt': CMAKE },
    summary: 'ctest (1 test)',
  },
];

function requireTools({ skip, task }: TestContext, project: Project, needsPlugins = project === maven): void {
  const missing = project.needs.find((command) => spawnSync(command, { shell: true }).status !== 0);
  const hasPlugins = ['org/apache/maven/plugins/maven-surefire-plugin', 'junit/junit/4.13.2'].every((path) =>
    existsSync(join(MAVEN_REPOSITORY, path)),
  );
  const reason = missing
    ? `"${missing}" does not run here`
    : needsPlugins && !hasPlugins && `Maven's plugins and JUnit 4.13.2 are not in ${MAVEN_REPOSITORY}`;
  if (!reason) return;
  console.warn(`Skipped: ${task.fullTestName}: ${reason}.`);
  skip(reason);
}

vi.setConfig({ testTimeout: 240_000 });

describe.each(projects)('$name', (project) => {
  const { source, files, tested, untested, leaves = /^$/ } = project;

  test('a broken test is traced to the edit, repaired and seen to pass, and an old failure is left alone', async (context) => {
    requireTools(context, project);
    const rig = await verifyRig({ ...files, ...tested });
    const before = rig.names();
    rig.script([replace(source, 'a + b', 'a - b')], 'done', [replace(source, 'a - b', 'b + a')], 'done');
    await rig.say('Go');
    const run = expect.stringMatching(/^Run /);
    expect(await rig.steps()).toEqual([run, 'baseline', 'Repair 1 of 3', run, 'Checks passed']);
    expect(rig.messages(2).at(-1)!.content).toContain('This turn’s edits caused it.');
    expect((await rig.report())!.summary).toBe(`${project.summary}, after 1 repair`);
    expect(rig.names().filter((name) => !leaves.test(name))).toEqual(before);

    // In the same folder, since a new one starts with cold compiler caches.
    writeFileSync(rig.disk.pathOf(source), files[source]!.replace('a + b', 'a - b'));
    rig.script([replace(source, 'a - b', '(a - b)')], 'done');
    await rig.say('Go');
    expect(await rig.report()).toMatchObject({
      verdict: 'failed',
      summary: expect.stringContaining('failed before too'),
    });
  });

  test('no tests is not a pass', async (context) => {
    requireTools(context, project);
    const rig = await verifyRig({ ...files, ...untested });
    rig.script([replace(source, 'a + b', 'b + a')], 'done');
    await rig.say('Go');
    expect(await rig.report()).toMatchObject({ title: 'Not verified', summary: expect.stringContaining('(no tests)') });
  });
});

test('Maven without its plugins downloads nothing, and is not sent for repair', async (context) => {
  requireTools(context, maven, false);
  const rig = await verifyRig({ ...maven.files, ...maven.tested, '.mvn/maven.config': '-Dmaven.repo.local=empty' });
  rig.script([replace(maven.source, 'a + b', 'a - b')], 'done');
  await rig.say('Go');
  expect(await rig.steps()).toEqual(['Run mvn -B --offline test', 'Not verified']);
  expect((await rig.report())!.markdown).toContain('Not run: something that it needs is not downloaded.');
  expect(rig.names().filter((name) => name.endsWith('.jar'))).toEqual([]);
});
