import { expect, test } from 'vitest';
import { parseSummary } from './parse-summary';

const summary = { objective: 'Mend {a}.', constraints: ['No "b"'], progress: [], nextSteps: ['Test'], questions: [] };
const json = JSON.stringify(summary, undefined, 2);

test.each([
  json,
  `\`\`\`JSON\r\n${json}\r\n\`\`\``,
  `Here are the notes:\n\`\`\`json\n${json}\n\`\`\`\nTell me if you need more.`,
  `The file has {"a": 1} and { b }.\n${json}\nIt ends with }`,
  JSON.stringify({ ...summary, progress: undefined, questions: null }),
  JSON.stringify({ ...summary, progress: [' '], questions: ['…'], nextSteps: 'Test' }),
])('a summary is found in %j', (answer) => {
  expect(parseSummary(answer, 400)).toEqual(summary);
});

test.each([
  ['It went well.', 'not one JSON object'],
  [json.slice(0, -3), 'not one JSON object'],
  ['{"'.repeat(10_000) + '}'.repeat(10_000), 'not one JSON object'],
  [JSON.stringify({ ...summary, objective: ' ' }), 'wrong shape'],
  [JSON.stringify({ ...summary, progress: [{ done: true }] }), 'wrong shape'],
])('answer %# is refused', (answer, cause) => {
  expect(() => parseSummary(answer, 400)).toThrow(cause);
});
