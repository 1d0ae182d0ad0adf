import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { breaches, inSchema, publicNames } from './names';
import { RELEASES, releases } from './releases';

test.for(releases())('no public name of %s is gone, and no argument has become required', async (release) => {
  const earlier = readFileSync(join(RELEASES, release, 'names.txt'), 'utf8').trim();
  expect(breaches(earlier.split('\n'), await publicNames())).toEqual([]);
});

const shape = { path: z.string(), limit: z.int().optional(), side: z.enum(['old', 'new']) };
const namesOf = (change = {}) => inSchema('tool a', z.toJSONSchema(z.object({ ...shape, ...change }), { io: 'input' }));

test.for([
  [{ limit: z.int() }, ['Now required: tool a .limit']],
  [{ more: z.string() }, ['Now required: tool a .more']],
  [{ side: z.enum(['old']) }, ['Removed: tool a .side ="new"']],
  [{ path: z.boolean() }, ['Removed: tool a .path :string']],
  [{ path: z.string().optional(), more: z.object({ inner: z.string() }).optional() }, []],
] as const)('a change to a tool is a breach only if a call that worked would fail (%#)', ([change, expected]) => {
  expect(breaches(namesOf(), namesOf(change))).toEqual(expected);
});

test('stored events, hooks and spans are named, also those that the recorded chats lack', async () => {
  const names = await publicNames();
  expect(names).toEqual(expect.arrayContaining(['event images-refused .model', 'event call .id (required)']));
  expect(names).toEqual(
    expect.arrayContaining([
      'hook-file .version =1',
      'hook toolEnd .outcomes [] ="denied"',
      'hook turnEnd .notify (required)',
      'span chat MODEL .gen_ai.usage.input_tokens',
      'span execute_tool TOOL .langsmith.span.kind',
      'span terminal .error.type ="deadline"',
    ]),
  );
  expect(names.filter((name) => /^event user \.attachments .+ \(required\)$/.test(name))).toEqual([]);
});

test('a tool may be added, and none may go', () => {
  expect(breaches([], namesOf())).toEqual([]);
  expect(breaches(namesOf(), [])).toContain('Removed: tool a');
});
