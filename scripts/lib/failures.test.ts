import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeFailures } from './failures.mjs';
import { root } from './paths.mjs';

const passed = { fullName: 'holds', status: 'passed', failureMessages: [] };
const failed = (error: string) => ({ fullName: 'a b', status: 'failed', duration: 18.8, failureMessages: [error] });
const file = (path: string, status: string, assertionResults: object[], message = '') => ({
  name: join(root, path),
  status,
  message,
  assertionResults,
});
const ofUnit = (...testResults: object[]) => describeFailures({ testResults }, undefined);

test('a failed unit test is named with its error and its own frames', () => {
  const error = 'Error: 1 is not 2\n    at run (/repo/node_modules/vitest/run.js:1:1)\n    at /repo/a.test.ts:2:49';
  expect(ofUnit(file('ok.test.ts', 'passed', [passed]), file('a.test.ts', 'failed', [passed, failed(error)]))).toEqual([
    'FAILED a.test.ts › a b (19 ms)\n    Error: 1 is not 2\n        at /repo/a.test.ts:2:49',
  ]);
});

test('a file that fails as a whole is named, with or without a message', () => {
  expect(ofUnit(file('a.test.ts', 'failed', [], 'No such module'), file('b.test.ts', 'failed', [passed]))).toEqual([
    'FAILED a.test.ts\n    No such module',
    'FAILED b.test.ts\n    A hook of one of its groups failed.',
  ]);
});

test('a huge error leaves room for the others', () => {
  const [text] = ofUnit(file('a.test.ts', 'failed', [failed(`${'x'.repeat(5000)}\n`.repeat(500))]));
  expect(text.length).toBeLessThan(2500);
});

test('an end-to-end test is named with its project and groups, as is a spec that cannot load', () => {
  const errors = [{ message: 'Error: \u001B[31mnot visible\u001B[39m\n\nLocator: button' }];
  const tests = [
    { projectName: 'node', status: 'expected', results: [{ errors: [] }] },
    { projectName: 'web', status: 'unexpected', results: [{ errors }] },
  ];
  const e2e = {
    suites: [{ title: 'a.spec.ts', specs: [], suites: [{ title: 'a chat', specs: [{ title: 'opens', tests }] }] }],
    errors: [{ message: 'No such module', location: { file: join(root, 'b.spec.ts') } }, { message: 'No server' }],
  };
  expect(describeFailures(undefined, e2e)).toEqual([
    'FAILED [web] a.spec.ts › a chat › opens\n    Error: not visible\n    Locator: button',
    'FAILED b.spec.ts\n    No such module',
    'FAILED The end-to-end run\n    No server',
  ]);
});
