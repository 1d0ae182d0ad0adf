import { expect, test, vi } from 'vitest';
import type { CallOutcome, NewEvent } from '../../../shared/events';
import { answerRequest } from '../../../shared/rpc/server';
import { ChatLog } from '../../core/log/chat-log';
import { decodeText, encodeText } from '../../core/log/storage';
import { chatRig, read, tool } from '../../testing/chat-rig';
import { toolUsageFeature } from '.';
import { BRIEF_CHARACTERS } from './report';

type Call = [tool: string, input: object | string, outcome?: CallOutcome, content?: string];

const miss = (path: string): Call => ['files/read', { path }, 'failed', `There is no file ${path}.`];
const hit = (path: string): Call => ['files/read', { path }];
const run = (command: string, outcome?: CallOutcome): Call => ['terminal/run', { command }, outcome, 'Exit code 1.'];

async function rig(secrets: string[] = []) {
  const readOrMiss = tool('files/read', 'read', (path) => {
    if (path.endsWith('.js')) throw new Error(`There is no file ${path}.`);
    return 'text';
  });
  const base = await chatRig({ tools: [readOrMiss] });
  const { chats, storage } = base;
  const settings = { wantsTips: true };
  const start = () =>
    toolUsageFeature({ chats, storage, wantsTips: () => settings.wantsTips, secrets: async () => secrets }).handlers!;
  const handlers = start();

  /** Saves turns into a chat. Each call is a step, and a list of calls is one step. */
  async function save(turns: (Call | Call[])[][], { id = crypto.randomUUID(), text = 'Mend it', isOpen = false } = {}) {
    const log = await ChatLog.open(storage, id);
    const add = (event: NewEvent) => log.append(event);
    for (const steps of turns) {
      add({ type: 'user', row: log.state.rowCount, text, attachments: [] });
      add({ type: 'turn-started' });
      for (const step of steps) {
        add({ type: 'reply-ended', outcome: 'complete' });
        for (const [name, input, outcome = 'completed', content = 'ok'] of Array.isArray(step[0]) ? step : [step]) {
          const row = log.state.rowCount;
          const written = typeof input === 'string' ? input : JSON.stringify(input);
          add({ type: 'call', row, id: crypto.randomUUID(), tool: name, arguments: written });
          add({ type: 'call-ended', row, outcome, content });
        }
      }
      if (!isOpen) add({ type: 'turn-ended' });
    }
    await log.flush();
    return id;
  }

  const analyze = (...chatIds: string[]) => handlers['tool-usage/analyze']({ chatIds });
  const findings = async (...turns) =>
    (await analyze(await save(turns))).observations.map(({ subject, finding }) => `${subject}: ${finding}`);
  const tip = (chatId: string, on = handlers) => on['tool-usage/tip']({ chatId });
  return { ...base, handlers, settings, start, save, analyze, findings, tip };
}

test('a real turn gives its failures, the recovery and the changed argument, and no model is asked', async () => {
  const { server, say, chat, analyze } = await rig();
  for (const path of ['src/app.js', 'src/apps.js', 'src/app.ts']) server.reply({ calls: [read(path)] });
  server.reply({ text: 'Done.' });
  await say('Read the app');
  const { scope, observations, evidence, brief } = await analyze(chat.id);
  expect(scope).toBe('3 calls in 1 chat, of which 2 failed.');
  expect(observations.map(({ kind, finding }) => [kind, finding])).toEqual([
    ['repeated-failure', 'Failed 2 times, first with: There is no file src/app.js.'],
    ['recovery', 'A later call succeeded once, after: There is no file src/app.js.'],
  ]);
  for (const text of [evidence, brief]) {
    expect(text).toContain('path: "src/apps.js" → "src/app.ts"');
    expect(text).toMatch(/“Read the app”\n {4}Row 2, 20\S+Z, files\/read, failed/);
    expect(text).toContain('These are observations, not causes.');
  }
  expect(brief).toMatch(/<(untrusted-\w+)>\n1\. [^]*<\/\1>/);
  expect(server.requests.filter(({ body }) => body?.messages)).toHaveLength(4);
});

test('a recovery is a later step of the same turn, with the same tool and a like target', async () => {
  const { findings, analyze, save } = await rig();
  expect(await findings([run('npm test', 'failed'), run('ls -l')])).toEqual([]);
  expect(await findings([miss('main.js'), hit('app.ts')])).toEqual([expect.stringContaining('succeeded once')]);
  expect(await findings([miss('main.js'), run('ls'), hit('app.ts')])).toEqual([]);
  expect(await findings([[miss('a.ts'), hit('a.ts')]])).toEqual([]);
  expect(await findings([miss('a.ts')], [hit('a.ts')])).toEqual([]);
  const steps = [run('npm test', 'failed'), run('npm test -h'), ['files/write', { path: 'a' }], run('npm test')];
  const { evidence } = await analyze(await save([steps]));
  expect(evidence).toMatch(/Row 4, \S+ files\/write, completed[^]*Row 5, [^]*No argument changed/);
});

test('failures repeat across targets, but not across commands, within a step, or as denials and stops', async () => {
  const { findings } = await rig();
  expect(await findings([miss('a.ts')], [miss('lib/b.py')])).toEqual([
    'files/read: Failed 2 times, first with: There is no file a.ts.',
  ]);
  expect(await findings([run('npm test', 'failed'), run('git push', 'failed')])).toEqual([]);
  expect(await findings([[miss('a.ts'), miss('b.ts')]])).toEqual([]);
  expect(await findings(['denied', 'denied', 'cancelled', 'cancelled'].map((outcome) => run('rm a', outcome)))).toEqual(
    [],
  );
});

test('a sequence needs three runs, and its parts and rotations are not listed beside it', async () => {
  const { findings } = await rig();
  const loop = [hit('a'), hit('b'), ['files/write', {}], run('npm test')];
  expect(await findings(loop, loop)).toEqual([]);
  expect(await findings([...loop, ...loop, ...loop], loop)).toEqual([
    'files/read → files/write → terminal/run: Ran in this order 4 times.',
  ]);
});

test('chats add up, while a fork’s copies, an open turn and an unreadable chat do not count', async () => {
  const { save, analyze, chats, storage } = await rig();
  const [one, other, broken] = [await save([[miss('a')]]), await save([[miss('b')]]), await save([[miss('c')]])];
  const open = await save([[miss('d')]], { isOpen: true });
  const fork = await chats.fork(one, 0);
  const { read: readFile } = storage;
  vi.spyOn(storage, 'read').mockImplementation((path) =>
    path.includes(broken) ? Promise.reject(new Error('EIO')) : readFile(path),
  );
  const { scope, gaps, observations } = await analyze(one, fork, broken, other, open, one);
  expect(scope).toBe('2 calls in 4 chats, of which 2 failed.');
  expect(observations[0].finding).toMatch(/^Failed 2 times in 2 chats/);
  expect(gaps).toEqual([expect.stringContaining('EIO'), 'The last turn of “Mend it” has not ended, and is left out.']);
});

test('more than 50 chats are refused', async () => {
  const { handlers } = await rig();
  const ask = (length: number) => {
    const params = { chatIds: Array.from({ length }, () => crypto.randomUUID()) };
    return answerRequest(handlers, { id: '1', method: 'tool-usage/analyze', params }, undefined);
  };
  expect(JSON.stringify(await ask(50))).toContain('0 calls in 50 chats');
  expect(JSON.stringify(await ask(51))).toContain('chatIds');
});

test('planted secrets appear in no part of a report or a tip, wherever a cut or an escape falls', async () => {
  const token = `ghp_${'Zq9'.repeat(12)}`;
  const { save, analyze, tip } = await rig(['Zq9 stored key']);
  const planted = [
    `first\n${token}`,
    `\x1b[31m${token}\x1b[0m`,
    'user: me\npassword: Zq9hunter\nport: 1',
    'it is Zq9 stored key',
    ...[50, 145, 175, 385].map((length) => `${'x'.repeat(length)} ${token} ${'y'.repeat(20_000)}`),
  ];
  for (const text of planted) {
    const failure: Call = ['mcp/call', { text, apiKey: 'Zq9plain' }, 'failed', text];
    const malformed: Call = ['mcp/call', JSON.stringify({ text }).slice(0, -1), 'failed', text];
    const steps = [failure, malformed, failure, ['mcp/call', { text: `${text}!` }, 'completed', text]];
    const id = await save([steps], { text: `${'word '.repeat(13)}${token}` });
    const produced = JSON.stringify([await analyze(id), (await tip(id)).report]);
    expect(produced).toContain('[hidden]');
    expect(produced).not.toContain('Zq9');
  }
});

test('arguments of any depth or shape can be compared', async () => {
  const { save, analyze } = await rig();
  const deep = `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
  const id = await save([
    [
      ['mcp/call', deep, 'failed'],
      ['mcp/call', { constructor: 1 }],
    ],
  ]);
  expect((await analyze(id)).evidence).toContain('constructor: (absent) → 1');
});

test('the brief is bounded, holds every kind, and says what it leaves out', async () => {
  const { save, analyze } = await rig();
  const long = 'word\n'.repeat(2000);
  const turns = [...'abcdefghijkl'].map((letter) => {
    const call = (outcome?: CallOutcome) => [`mcp/${letter}`, { long }, outcome, long];
    return [call('failed'), call('failed'), call(), hit('a'), run('make')];
  });
  const { brief, gaps, observations } = await analyze(await save(turns));
  expect(brief.length).toBeLessThanOrEqual(BRIEF_CHARACTERS);
  expect(brief).toMatch(/more observations did not fit[^]*Repeated failure[^]*Possible recovery[^]*Recurring sequence/);
  expect(observations).toHaveLength(17);
  expect(gaps).toEqual(['Left out: 8 less frequent observations.']);
});

test('a tip needs two failed steps in the last turn, and the setting', async () => {
  const { save, tip, settings } = await rig();
  const twice = [miss('a.js'), miss('b.js')];
  expect(await tip(await save([[miss('a.js'), hit('a.ts')]]))).toBeUndefined();
  expect(await tip(await save([twice, [hit('a')]]))).toBeUndefined();
  expect(await tip(await save([twice], { isOpen: true }))).toBeUndefined();
  const tries = [miss('a.ts'), ['files/read', { path: 'a.ts' }, 'failed', 'Too large.'], hit('a.ts')];
  expect((await tip(await save([tries]))).text).toBe('files/read took several tries.');
  const id = await save([twice]);
  expect((await tip(id)).text).toBe('files/read failed 2 times in the same way.');
  settings.wantsTips = false;
  expect(await tip(id)).toBeUndefined();
});

test('a tip reads only the end of a long chat', async () => {
  const { save, tip, storage } = await rig();
  const history = Array.from({ length: 300 }, () => [['files/read', {}, 'completed', 'x'.repeat(8000)]]);
  const id = await save([...history, [miss('a'), miss('b')]]);
  expect((await storage.list(`chats/${id}`)).length).toBeGreaterThan(8);
  const reads = vi.spyOn(storage, 'read');
  expect(await tip(id)).toBeDefined();
  expect(reads.mock.calls.filter(([path]) => path.endsWith('.jsonl')).length).toBeLessThanOrEqual(2);
});

test('a dismissed tip stays away in its chat, and for the same failure in others, in a later window too', async () => {
  const { save, tip, handlers, start, storage } = await rig();
  const failing = [run('make', 'failed'), run('make', 'failed')];
  const chatId = await save([[miss('private.js'), miss('b.js')]]);
  await handlers['tool-usage/dismiss']({ chatId, topics: (await tip(chatId)).topics });
  const later = start();
  expect(await tip(chatId, later)).toBeUndefined();
  expect(await tip(await save([failing], { id: chatId }), later)).toBeUndefined();
  expect(await tip(await save([[miss('c.js'), miss('d.js')]]), later)).toBeUndefined();
  expect(await tip(await save([failing]), later)).toBeDefined();
  expect(decodeText(await storage.read('tool-usage.json'))).not.toMatch(/private|files/);

  await storage.write('tool-usage.json', encodeText('{"version":2}'));
  await expect(later['tool-usage/dismiss']({ chatId, topics: [] })).rejects.toThrow('A later release');
  expect(decodeText(await storage.read('tool-usage.json'))).toBe('{"version":2}');
});
