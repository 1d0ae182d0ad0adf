import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { hookFile } from '../../../shared/hooks';
import { parseHooks } from './parse';
import { fileOf } from './testing/hooks-rig';

const parse = (text) => parseHooks(Buffer.from(text));
const clean = JSON.stringify(JSON.parse(fileOf({ context: 'Grüße 😀' })), undefined, 2);

test('the editor’s schema is the one that Outrigger checks with', () => {
  const shipped = JSON.parse(readFileSync('media/hooks.schema.json', 'utf8'));
  expect(shipped).toEqual(z.toJSONSchema(hookFile, { target: 'draft-7' }));
});

test('the manual’s example loads whole', async () => {
  const [, example] = /```jsonc\n([^]*?)```/.exec(readFileSync('docs/hooks.md', 'utf8'));
  expect(await parse(example)).toMatchObject({ problems: [], hooks: { length: 3 } });
});

test.each([
  ['a BOM and CRLF', Buffer.from(`\uFEFF${clean.replaceAll('\n', '\r\n')}`)],
  ['UTF-16 LE', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
  ['UTF-16 BE', Buffer.from(`\uFEFF${clean}`, 'utf16le').swap16()],
])('%s loads as the clean file, with its digest', async (_, bytes) => {
  expect(await parseHooks(bytes)).toEqual(await parse(clean));
});

test('comments and trailing commas load, and any edit changes the digest', async () => {
  const [edited, original] = await Promise.all([parse(`// [[[\n${clean.replace(/\n *[\]}]/g, ',$&')}`), parse(clean)]);
  expect(edited.hooks).toEqual(original.hooks);
  expect(edited.digest).not.toBe(original.digest);
});

test.each([
  ['', 'must be one object'],
  ['{"hooks": []}', '"version": 1'],
  ['{"version": 2, "hooks": []}', 'needs a newer Outrigger'],
  ['{"version": 1}', '"hooks" is missing.'],
  ['{"version": 1, "hooks": [], "run": 1}', 'The file cannot have "run".'],
  ['{"hooks": {"PreToolUse": []}}', 'never runs the command'],
  ['{\n"version": 1\n"hooks": []}', 'Line 3 is not valid JSON: comma expected.'],
  ['['.repeat(200_000), 'nested more than 16'],
  ['[},'.repeat(50_000), 'nested more than 16'],
  [' '.repeat(300_000), 'limit of 256 KiB'],
  [Buffer.from(clean, 'latin1'), 'Save it as UTF-8'],
  [fileOf(...Array.from({ length: 33 }, () => ({ notify: 'a' }))), '32'],
])('bad file %# is refused with its cause', async (text, cause) => {
  await expect(parse(text)).rejects.toThrow(cause);
});

test.each([
  [{ command: 'make' }, 'A messageSent hook cannot have "command".'],
  [{ on: 'PreToolUse' }, '"on" must be one of chatStart, messageSent, toolEnd, compactionEnd, turnEnd.'],
  [{}, 'It has none of'],
  [{ name: undefined, notify: 'a' }, '"name" is missing.'],
  [{ context: 'a'.repeat(2001) }, '2000'],
  [{ notify: ' ' }, 'blank'],
  [{ metadata: { 'a b': 1 } }, 'A name is up to 40'],
  [{ metadata: Object.fromEntries(Array.from({ length: 17 }, (_, at) => [at, at])) }, '16 values'],
  [{ on: 'toolEnd', tools: ['.*'], notify: 'a' }, 'Name a tool'],
  [{ on: 'compactionEnd', compact: { abovePercent: 50 } }, 'cannot have "compact"'],
  [{ on: 'turnEnd', context: 'a' }, 'cannot have "context"'],
  [{ compact: { abovePercent: 1 } }, '30'],
])('bad hook %# is skipped with its cause, and the next stays', async (bad, cause) => {
  const { hooks, problems } = await parse(fileOf(bad, { notify: 'Good' }));
  expect(hooks).toMatchObject([{ notify: 'Good' }]);
  expect(problems).toEqual([expect.stringContaining(cause)]);
});
