import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { root } from './paths.mjs';

const ERROR_LINES = 8;
const LINE_LENGTH = 300;
const LIBRARY_FRAME = /^\s*at .*(node_modules|node:|<anonymous>\)$)/;

/**
 * @typedef {{ name: string, error: string }} Failure
 * @typedef {{ fullName: string, status: string, duration?: number, failureMessages: string[] }} UnitTest
 * @typedef {{ name: string, status: string, message: string, assertionResults: UnitTest[] }} UnitFile
 * @typedef {{ message?: string, location?: { file: string } }} EndToEndError
 * @typedef {{ projectName: string, status: string, results: { errors: EndToEndError[] }[] }} EndToEndTest
 * @typedef {{ title: string, specs: { title: string, tests: EndToEndTest[] }[], suites?: Suite[] }} Suite
 */

/**
 * Names what failed in the JSON reports of Vitest and Playwright, each with the start of its error.
 * @param {{ testResults: UnitFile[] } | undefined} unit
 * @param {{ suites: Suite[], errors: EndToEndError[] } | undefined} e2e
 */
export function describeFailures(unit, e2e) {
  const failures = [
    ...(unit?.testResults ?? []).flatMap(failuresInFile),
    ...(e2e?.suites ?? []).flatMap((suite) => failuresInSuite(suite, suite.title)),
    ...(e2e?.errors ?? []).map(({ location, message = '' }) => ({
      name: location ? relative(root, location.file) : 'The end-to-end run',
      error: message,
    })),
  ];
  return failures.map(({ name, error }) => [`FAILED ${name}`, ...firstLines(error)].join('\n    '));
}

/**
 * @param {UnitFile} file
 * @returns {Failure[]}
 */
function failuresInFile({ name, status, message, assertionResults }) {
  const path = relative(root, name);
  const tests = assertionResults
    .filter((test) => test.status === 'failed')
    .map(({ fullName, duration = 0, failureMessages }) => ({
      // Only the duration tells that a test timed out: the report has no message for that.
      name: `${path} › ${fullName} (${Math.round(duration)} ms)`,
      error: failureMessages.join('\n'),
    }));
  const failedAsWhole = status === 'failed' && (message !== '' || tests.length === 0);
  return failedAsWhole ? [{ name: path, error: message || 'A hook of one of its groups failed.' }, ...tests] : tests;
}

/**
 * @param {Suite} suite
 * @param {string} path
 * @returns {Failure[]}
 */
function failuresInSuite({ specs, suites = [] }, path) {
  const own = specs.flatMap(({ title, tests }) =>
    tests
      .filter(({ status }) => status === 'unexpected')
      .map(({ projectName, results }) => ({
        name: `[${projectName}] ${path} › ${title}`,
        error: results.flatMap(({ errors }) => errors.map(({ message }) => message)).join('\n'),
      })),
  );
  return [...own, ...suites.flatMap((suite) => failuresInSuite(suite, `${path} › ${suite.title}`))];
}

/** @param {string} error */
function firstLines(error) {
  return stripVTControlCharacters(error)
    .split('\n')
    .filter((line) => line.trim() && !LIBRARY_FRAME.test(line))
    .slice(0, ERROR_LINES)
    .map((line) => line.slice(0, LINE_LENGTH));
}
