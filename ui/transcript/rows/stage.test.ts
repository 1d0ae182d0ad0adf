import { expect, test } from 'vitest';
import { stageOf } from './stage';

const call = (tool: string, state = 'running', more = {}) => ({ kind: 'tool', tool, state, ...more });
const reply = (answer: string) => ({ kind: 'reply', state: 'streaming', reasoning: 'Hm.', answer });

test.each([
  ['streaming', [reply('')], 'Thinking…'],
  ['streaming', [reply('So')], 'Writing…'],
  ['calling', [reply('')], 'Writing…'],
  ['tools', [call('workspace/read_file')], 'Reading…'],
  ['tools', [call('workspace/read_file', 'completed'), call('workspace/search_text')], 'Searching…'],
  ['tools', [call('workspace/replace_text'), call('terminal/run', 'queued')], 'Editing…'],
  ['tools', [call('terminal/run')], 'Running…'],
  ['tools', [call('terminal/run', 'running', { automatic: true })], 'Verifying…'],
  ['tools', [call('other/thing')], 'Working…'],
  ['approval', [call('terminal/run', 'waiting')], 'Waiting for approval'],
  ['idle', [call('terminal/run', 'completed')], undefined],
])('%s with %j is %s', (kind, rows, stage) => {
  expect(stageOf({ kind }, (distance) => rows.at(-1 - distance))).toBe(stage);
});
