import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { chatRig, read, tool } from '../../testing/chat-rig';
import { TraceFiles } from './trace-files';
import { Tracer } from './tracer';

const STORED = 'correct-horse-battery';
const TOKEN = `ghp_${'Ab1'.repeat(12)}`;

async function filesRig(limits?) {
  const { workspace } = await diskWorkspace({ 'a.txt': '' });
  const root = fileURLToPath(workspace.folders()[0].uri);
  const folder = join(root, '.outrigger/traces');
  const warnings: string[] = [];
  const files = new TraceFiles(workspace, (problem) => warnings.push(problem), limits);
  const saved = () =>
    readdirSync(folder)
      .toSorted()
      .map((name) => readFileSync(join(folder, name), 'utf8'));
  return { workspace, root, warnings, files, saved };
}

test('the channel and the file get the same bounded events, and no planted secret', async () => {
  const { files, saved } = await filesRig();
  const rig = await chatRig({
    tools: [tool('files/read', 'read', () => `${TOKEN} ${STORED} ${'long '.repeat(9000)}`)],
  });
  const lines: string[] = [];
  const secrets = { read: async () => [STORED], dispose() {} };
  const tracer = new Tracer({ maxCharacters: 300, secrets, files, print: (line) => lines.push(line) });
  rig.chats.listen({ event: (id, event) => void tracer.event(id, event) });
  rig.server.reply({ status: 503 });
  rig.server.reply({ calls: [read(STORED), { name: 'files_read', arguments: { cookie: 'crumbs' } }] });
  rig.server.reply({ reasoning: `Is it ${TOKEN}?`, text: `It is ${STORED}.`, pieceLength: 3 });
  await rig.say(`Use ${STORED}\nand ${TOKEN}`);
  await tracer.flush();

  expect(saved()).toEqual(['*\n', `${lines.join('\n')}\n`]);
  expect(lines.join()).not.toMatch(/horse|Ab1|crumbs/);
  const events = lines.map((line) => JSON.parse(line));
  const dataOf = (type: string) => events.filter((event) => event.type === type).map(({ data }) => data);
  expect(events[0]).toMatchObject({
    version: 1,
    chatId: rig.chat.status.id,
    type: 'user',
    data: { text: 'Use [hidden]\nand [hidden]' },
  });
  expect(dataOf('spent')[0].request.failure).toMatch(/\w/);
  expect(dataOf('call')[0].arguments).toBe('{"path":"[hidden]"}');
  expect(dataOf('call-ended').find(({ outcome }) => outcome === 'completed').content).toMatch(/^.{200,299}…$/);
  expect(dataOf('reply-ended')[1]).toMatchObject({ answer: 'It is [hidden].', reasoning: 'Is it [hidden]?' });
  expect(events.at(-1).type).toBe('turn-ended');
});

test('a secret that the arguments hide does not come back in what the transcript shows of them', async () => {
  const lines: string[] = [];
  const secrets = { read: async () => [], dispose() {} };
  const tracer = new Tracer({ maxCharacters: 300, secrets, print: (line) => lines.push(line) });
  const [half, card] = [`${TOKEN.slice(0, 19)}…`, { kind: 'mcp', data: { rows: [['password', 'crumbs']] } }];
  const origin = { provider: 'openai', endpoint: 'https://gateway.test/v1?pass=&team=crumbs', model: 'm', prefix: '' };
  for (const event of [
    { type: 'reply-ended', outcome: 'complete', origin },
    { type: 'call-prepared', row: 1, title: `Search for “${half}”`, caution: half, card, asks: true },
    { type: 'call-ended', row: 1, outcome: 'failed', content: TOKEN, summary: half, standIn: half, card },
    { type: 'context', text: TOKEN, label: { kind: 'memory', name: half } },
  ]) {
    await tracer.event('chat', { ...event, at: 0 });
  }
  expect(lines.map((line) => JSON.parse(line).data)).toEqual([
    { outcome: 'complete', answer: '', reasoning: '', origin: { ...origin, endpoint: 'https://gateway.test/v1' } },
    { row: 1, asks: true },
    { row: 1, outcome: 'failed', content: '[hidden]' },
    { text: '[hidden]' },
  ]);
});

test('a long trace comes in parts, and says when it stops', async () => {
  const { files, saved, warnings } = await filesRig({ partCharacters: 4, parts: 2 });
  for (const line of 'abcdef') files.add(line);
  await files.flush();
  expect(saved()).toEqual(['*\n', 'a\nb\n', 'c\nd\n']);
  expect(warnings).toEqual([expect.stringContaining('filled 2 files')]);
});

test('nothing is saved until the workspace is trusted', async () => {
  const { workspace, root, files, saved, warnings } = await filesRig();
  workspace.isTrusted = () => false;
  files.add('a');
  await files.flush();
  expect([readdirSync(root), warnings]).toEqual([['a.txt'], [expect.stringContaining('not trusted')]]);
  workspace.isTrusted = () => true;
  await files.flush();
  expect(saved()).toEqual(['*\n', 'a\n']);
});

test('nothing is saved through a link', async () => {
  const { root, files, warnings } = await filesRig();
  mkdirSync(join(root, 'public'));
  symlinkSync(join(root, 'public'), join(root, '.outrigger'), 'junction');
  files.add('a');
  await files.flush();
  expect([readdirSync(join(root, 'public')), warnings]).toEqual([[], [expect.stringContaining('symbolic link')]]);
});

test('nothing is saved where a repository’s own .gitignore would let it be committed', async () => {
  const { root, files, saved, warnings } = await filesRig();
  const ignoreFile = join(root, '.outrigger/traces/.gitignore');
  mkdirSync(join(ignoreFile, '..'), { recursive: true });
  writeFileSync(ignoreFile, '*\n!*.jsonl\n');
  files.add('a');
  await files.flush();
  expect([saved(), warnings]).toEqual([['*\n!*.jsonl\n'], [expect.stringContaining('.gitignore')]]);
  writeFileSync(ignoreFile, '*\r\n');
  await files.flush();
  expect(saved()).toEqual(['*\r\n', 'a\n']);
});
