import { expect, vi } from 'vitest';
import { commandEnvironment } from '../environment';
import { sandboxRig, sandboxTest } from './testing/sandbox-rig';

// With an empty cache, Go first compiles its standard library.
vi.setConfig({ testTimeout: 300_000 });

interface Project {
  probes: string[];
  files: Record<string, string>;
  command: string;
  passed: RegExp;
}

const PROJECTS: Record<string, Project> = {
  Node: {
    probes: ['npm --version'],
    files: {
      'package.json': JSON.stringify({ name: 'sum', version: '1.0.0', scripts: { test: 'node --test' } }),
      'sum.js': 'exports.sum = (a, b) => a + b;',
      'sum.test.js': `require('node:test')('sum', () => require('node:assert').equal(require('./sum').sum(2, 3), 5));`,
    },
    command: 'npm install --offline --no-audit && npm pack && npm test',
    passed: /pass 1/,
  },
  Python: {
    probes: ['python3 -c "import venv"'],
    files: {
      'adding.py': 'def add(a, b):\n    return a + b\n',
      'test_adding.py': `import multiprocessing, unittest
from adding import add
class Test(unittest.TestCase):
    def test_add(self):
        with multiprocessing.Pool(1) as pool:
            self.assertEqual(pool.apply(add, (2, 3)), 5)
`,
    },
    command: 'python3 -m venv --without-pip .venv && .venv/bin/python -m unittest',
    passed: /Ran 1 test.*OK/s,
  },
  Rust: {
    probes: ['cargo --version', 'cc --version'],
    files: {
      'Cargo.toml': '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs': 'pub fn sum(a: i32, b: i32) -> i32 { a + b }\n#[test] fn adds() { assert_eq!(sum(2, 3), 5); }',
    },
    command: 'cargo test',
    passed: /1 passed/,
  },
  Go: {
    probes: ['go version'],
    files: {
      'go.mod': 'module sum\n\ngo 1.16\n',
      'sum.go': 'package sum\nfunc Sum(a, b int) int { return a + b }',
      'sum_test.go': 'package sum\nimport "testing"\nfunc TestSum(t *testing.T) { if Sum(2, 3) != 5 { t.Fail() } }',
    },
    command: 'go test -vet=off -v',
    passed: /PASS: TestSum/,
  },
  Java: {
    probes: ['javac -version', 'java -version'],
    files: {
      'Sum.java': `class Sum {
        static int sum(int a, int b) { return a + b; }
        public static void main(String[] args) throws Exception {
          java.io.File.createTempFile("sum", "");
          System.out.println("sum is " + sum(2, 3));
        }
      }`,
    },
    command: 'mkdir out && javac -d out Sum.java && java -cp out Sum',
    passed: /sum is 5/,
  },
  C: {
    probes: ['cc --version', 'make --version'],
    files: {
      Makefile: 'test: sum\n\t./sum\n',
      'sum.c': '#include <stdio.h>\nint main(void) { int a = 2, b = 3; printf("sum is %d", a + b); return 0; }',
    },
    command: 'make test',
    passed: /sum is 5/,
  },
};

for (const [language, { probes, files, command, passed }] of Object.entries(PROJECTS)) {
  sandboxTest(
    `a ${language} project builds and passes its test`,
    async () => {
      const rig = await sandboxRig(files);
      // Toolchains are found through the real home folder, which stays read-only.
      const env = { ...commandEnvironment(process.env), XDG_CACHE_HOME: `${rig.home}/cache` };
      expect(await rig.run(command, { env })).toMatchObject({
        code: 0,
        output: expect.stringMatching(passed),
        explained: undefined,
      });
    },
    probes,
  );
}
