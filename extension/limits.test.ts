import { truncate } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { answerRequest } from '../shared/rpc/server';
import { diskWorkspace } from './core/workspace/testing/disk-workspace';
import { toolContext } from './core/workspace/testing/tool-context';
import { gatherFiles } from './features/remote-agents/outgoing-files';
import { commitRig } from './features/github/commits/testing/rig';
import { numberedLines, reviewRig } from './features/github/review/testing/rig';
import { parseServersFile } from './features/mcp/config/servers-file';
import { createRig } from './features/mcp/connection/testing/rig';
import { elicit } from './features/mcp/tools/elicit';
import { inert } from './testing/inert';
import { wholeProduct } from './testing/whole-product';

// The stated limits that no feature's own tests reach.

const MIB = 2 ** 20;
const many = <Item>(count: number, item: (index: number) => Item) => Array.from({ length: count }, (_, at) => item(at));
const text = (length: number) => 'x'.repeat(length);

/** Files of these sizes, which take no room and no time to write. */
async function putSparse(disk: Awaited<ReturnType<typeof diskWorkspace>>, sizes: Record<string, number>) {
  for (const [name, size] of Object.entries(sizes))
    await disk.put(name, '').then(() => truncate(disk.pathOf(name), size));
}

test('a call over a limit is refused with that limit, before the user is asked', async () => {
  const { disk, openChat, chats, sent } = await wholeProduct({ settings: { defaultProfile: 'large' } });
  await putSparse(disk, { huge: 32 * MIB + 1, large: 8 * MIB + 1, 'large.ipynb': 8 * MIB + 1 });
  const refusals: [tool: string, input: object, limit: string][] = [
    ['workspace_read_file', { path: 'huge' }, 'huge is over the limit of 32 MiB'],
    ['workspace_delete_file', { path: 'large' }, 'large is over the limit of 8 MiB'],
    ['workspace_move_file', { path: 'large', destination: 'moved' }, 'large is over the limit of 8 MiB'],
    ['workspace_edit_notebook', { path: 'large.ipynb', cell: 1, action: 'delete' }, 'over the limit of 8 MiB'],
    ['workspace_apply_edits', { edits: many(501, (at) => ({ path: `${at}`, content: '' })) }, '<=500 items'],
    ['terminal_run', { command: text(16_001) }, 'A command may have 16000 characters'],
    ['terminal_run', { command: 'true', timeoutSeconds: 3601 }, '<=3600'],
    ['terminal_start', { command: 'true', waitSeconds: 101 }, '<=100'],
    ['packages_install', { packages: many(21, (at) => `p${at}`) }, '<=20 items'],
    ['agent_delegate', { task: text(20_001) }, '<=20000 characters'],
    ['python_run_code', { code: 'pass', files: many(101, String) }, '<=100 items'],
    ['ui_present', { kind: 'plan', title: 'Plan', markdown: text(100_001) }, 'Keep it within 100000'],
  ];
  chats.listen({
    attention: ({ kind, chatId }) => kind === 'approval' && chats.get(chatId).then((chat) => chat.stop()),
  });
  for (const [tool, input, limit] of refusals) {
    const { say } = await openChat();
    await say('Go', [tool, input]);
    expect.soft(sent().last, tool).toContain(limit);
  }
});

test('an attachment over a limit is refused with that limit', async () => {
  const { disk, openChat, features } = await wholeProduct();
  const { chat } = await openChat();
  await putSparse(disk, { 'large.png': 20 * MIB + 1 });
  const ask = (method: string, params: object) =>
    answerRequest(features.handlers, { id: '1', method, params: { chatId: chat.id, ...params } }, inert());
  const upload = (size: number) => ask('attachments/take-upload', { name: 'a.txt', base64: btoa(text(size)) });

  expect(await upload(MIB)).toMatchObject({ type: 'result' });
  expect((await upload(MIB + 1)).message).toMatch(/a\.txt.*over the limit of 1 MiB/);
  const picture = await ask('attachments/take', { target: { path: 'large.png' } });
  expect(picture.message).toMatch(/large\.png.*over the limit of 20 MiB/);
});

test('a message to a remote agent carries 20 files and 8 MiB', async () => {
  const names = many(21, String);
  const disk = await diskWorkspace(Object.fromEntries(names.map((name) => [name, name])));
  await putSparse(disk, { half: 4 * MIB, more: 4 * MIB + 1 });
  const gather = (paths: string[]) => gatherFiles(disk.workspace, toolContext(), paths, []);

  expect((await gather(names.slice(1))).files).toHaveLength(20);
  await expect(gather(names)).rejects.toThrow('A message carries at most 20 files.');
  await expect(gather(['half', 'more'])).rejects.toThrow('With more, the message is over the limit of 8 MiB.');
});

test('a file of MCP servers holds 100', () => {
  const fileOf = (count: number) => JSON.stringify({ servers: Object.fromEntries(many(count, (at) => [at, {}])) });
  expect(parseServersFile(fileOf(100)).servers).toHaveLength(100);
  expect(() => parseServersFile(fileOf(101))).toThrow('It has more than 100 servers.');
});

test('an MCP server’s form may have 40 fields', async () => {
  const answerTo = (count: number) => {
    const properties = Object.fromEntries(many(count, (at) => [`f${at}`, { type: 'string' }]));
    return elicit('wiki', { message: 'Fill it', requestedSchema: { type: 'object', properties } }, toolContext());
  };
  await expect(answerTo(40)).rejects.toThrow('Nobody answers');
  expect(await answerTo(41)).toEqual({ action: 'decline' });
});

test('an MCP server that writes more than 32 MB in one message is ended, with that cause', async () => {
  const script = `process.stdout.write('x'.repeat(32_100_000)); process.stdin.resume();`;
  const address = { transport: 'stdio', command: process.execPath, args: ['-e', script], env: {} };
  await expect(createRig().connect(address)).rejects.toThrow('a message of more than 32 MB');
});

test('a commit takes 100 paths and 32 MiB, and no file above 8 MiB', async () => {
  const { disk, prepareCommit, writes } = await commitRig({ a: '1\n' });
  const parts = many(4, (at) => `part${at}`);
  await putSparse(disk, { large: 8 * MIB + 1, ...Object.fromEntries(parts.map((name) => [name, 8 * MIB])) });

  expect(() => prepareCommit(many(101, String))).toThrow('<=100 items');
  await expect(prepareCommit(['large'])).rejects.toThrow('large is over the limit of 8 MiB');
  await expect(prepareCommit(['a', ...parts])).rejects.toThrow('more than 32 MiB. Make several commits.');
  expect(writes()).toEqual([]);
});

test('a review takes 100 comments, each on 200 lines', async () => {
  const { preview } = await reviewRig({ change: { long: numberedLines({}, 201) } });
  const comment = { path: 'long', line: 201, body: 'Why?' };
  expect(await preview({ comments: many(101, () => comment) })).toContain('<=100 items');
  expect(await preview({ comments: [{ ...comment, startLine: 1 }] })).toContain('can cover 200 lines at most');
  expect(await preview({ comments: [{ ...comment, startLine: 2 }] })).toContain('Why?');
});
