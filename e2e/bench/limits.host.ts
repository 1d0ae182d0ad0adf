import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { redact } from '../../extension/core/redact';
import { outsideRig } from '../../extension/features/tool-discovery/testing/outside-rig';
import { readableLines } from '../../extension/features/github/actions/log-text';
import type { Reply } from '../servers/script';

const RUNS = Number(process.env.OUTRIGGER_BENCH_RUNS ?? 5);
/** Ten would be linear, and a hundred quadratic. The rest is room for noise and the garbage collector. */
const MOST_RATIO = 15;

type Rig = Awaited<ReturnType<typeof outsideRig>>;
type Work = () => Promise<unknown>;

/** `prepare` makes an input of that size, and returns the work that is measured. */
type Input = [measure: string, usual: number, prepare: (size: number) => Work | Promise<Work>];

const many = <Item>(count: number, item: (index: number) => Item) => Array.from({ length: count }, (_, at) => item(at));
const code = (lines: number, name = 'value') =>
  many(lines, (at) => `const ${name}${at} = compute(${at}, "é");\n`).join('');
const prose = (length: number) => many(length / 10, (at) => `word${at % 9973} `.padStart(10, 'é')).join('');

function inputsOf({ disk, server, root, installed, tool, openChat, sent }: Rig): Input[] {
  /** One turn in a new chat, whose last request must hold `proof`. */
  async function turn(message: string, replies: Reply[], proof = ''): Promise<Work> {
    const { chat } = await openChat();
    return async () => {
      for (const reply of replies) server.reply({ pieceLength: 64, ...reply });
      await chat.send(message, []);
      await chat.settled();
      expect((await chat.feed.page(undefined, 1)).rows).toMatchObject([{ state: 'complete' }]);
      expect(JSON.stringify([sent().texts, sent().tools]).includes(proof), sent().last.slice(0, 300)).toBe(true);
    };
  }
  const answered = (message: string, proof?: string) => turn(message, [{ text: 'Done.' }], proof);
  const calling = (name: string, input: object, proof: string) =>
    turn('Go', [{ calls: [{ name, arguments: input }] }, { text: 'Done.' }], proof);
  const onFile = async (text: string, name: string, input: object, proof: string) => {
    await disk.put('a.ts', text);
    return calling(`workspace_${name}`, { path: 'a.ts', ...input }, proof);
  };
  async function putAll(count: number, file: (index: number) => [string, string]) {
    for (const [name, text] of many(count, file)) await disk.put(name, text);
  }
  const sources = (count: number) => putAll(count, (at) => [`src/m${at >> 4}/f${at}.ts`, code(20, `f${at}_`)]);
  const search = () => calling('workspace_search_text', { query: 'f7_19 ' }, 'src/m0/f7.ts');
  const ignoring = (file: string) => async (count: number) => {
    await sources(300);
    await disk.put(file, many(count, (at) => [`*.x${at}`, `out${at}/`, `/src/**/gen${at}*`][at % 3]).join('\n'));
    return search();
  };

  return [
    ['Characters of a message', 40_000, (size) => answered(prose(size))],
    ['… without a space', 40_000, (size) => answered('x'.repeat(size))],
    ['Characters of a reply', 30_000, (size) => turn('Go', [{ text: prose(size), pieceLength: 16 }])],
    ['Lines of a file that is read', 20_000, (size) => onFile(code(size), 'read_file', {}, 'value1 ')],
    [
      '… that is written',
      1000,
      (size) => calling('workspace_write_file', { path: 'a.ts', content: code(size) }, 'a.ts ('),
    ],
    [
      '… with one edit',
      20_000,
      (size) => onFile(code(size), 'replace_text', { oldText: 'value7 ', newText: 'x ' }, 'Edited'),
    ],
    [
      '… with an edit in each',
      20_000,
      (size) => onFile(code(size), 'replace_text', { oldText: 'compute', newText: 'x', replaceAll: true }, 'Edited'),
    ],
    [
      '… with an edit that misses',
      20_000,
      (size) => onFile(code(size), 'replace_text', { oldText: code(9, 'valve'), newText: '' }, 'oldText'),
    ],
    [
      'Edits in one call',
      50,
      (size) => {
        const edits = many(size, (at) => ({ path: 'a.ts', oldText: `value${at * 10} `, newText: `x${at} ` }));
        return onFile(code(5000), 'apply_edits', { edits }, 'Edited');
      },
    ],
    [
      'Files in one change',
      50,
      (size) =>
        calling(
          'workspace_apply_edits',
          { edits: many(size, (at) => ({ path: `src/${at}.ts`, content: code(3) })) },
          'src/0.ts',
        ),
    ],
    [
      'Calls in one reply',
      20,
      async (size) => {
        await sources(size);
        const calls = many(size, (at) => ({
          name: 'workspace_read_file',
          arguments: { path: `src/m${at >> 4}/f${at}.ts` },
        }));
        return turn('Go', [{ calls }, { text: 'Done.' }], `f${size - 1}_19`);
      },
    ],
    [
      'Lines of a command’s output',
      50_000,
      async (size) => {
        await disk.put('out.log', many(size, (at) => `10%\r\x1b[32mPASS\x1b[0m test ${at}\n`).join(''));
        return calling('terminal_run', { command: 'cat out.log' }, `PASS test ${size - 1}`);
      },
    ],
    [
      'Characters of a tool’s result',
      500_000,
      (size) => {
        const content = prose(size);
        installed.push(
          tool('mcp/docs/dump', { prepare: async () => ({ title: 'Dump', run: async () => ({ content }) }) }),
        );
        return calling('mcp_docs_dump', {}, 'word7');
      },
    ],
    [
      'Tools of MCP servers',
      200,
      (size) => {
        installed.push(
          ...many(size, (at) => tool(`mcp/s${at % 10}/t${at}`, { description: `Finds topic${at}. ${prose(200)}` })),
        );
        return answered('Find topic7', 'mcp_s7_t7');
      },
    ],
    [
      'Skills',
      50,
      async (size) => {
        await putAll(size, (at) => [
          `.agents/skills/s${at}/SKILL.md`,
          `---\nname: s${at}\ndescription: Does task${at}\n---\n${prose(2000)}`,
        ]);
        return calling('skills_load', { name: `s${size - 1}` }, 'word7');
      },
    ],
    [
      'Rule files',
      10,
      async (size) => {
        await putAll(size, (at) => [`.outrigger/rules/${at}.md`, `Rule ${at}. ${prose(300)}`]);
        return answered('Go', `Rule ${size - 1}.`);
      },
    ],
    [
      'Characters of AGENTS.md',
      60_000,
      (size) => disk.put('AGENTS.md', prose(size)).then(() => answered('Go', 'word7')),
    ],
    ['Files that are searched', 500, (size) => sources(size).then(search)],
    ['Patterns in .gitignore', 300, ignoring('.gitignore')],
    ['Patterns in .outriggerignore', 300, ignoring('.outriggerignore')],
    [
      'Chats that are listed and searched',
      100,
      async (size) => {
        const { chat, say, ask } = await openChat();
        await say('A needle');
        for (const id of many(size, () => crypto.randomUUID()))
          await cp(join(root, 'chats', chat.id), join(root, 'chats', id), { recursive: true });
        return async () => expect((await ask('chats/search', { query: 'needle' })).length).toBeGreaterThan(size);
      },
    ],
    [
      'Lines of a job’s log',
      10_000,
      (size) => {
        const log = many(
          size,
          (at) => `2026-01-05T10:00:00.1234567Z \x1b[32mGET\x1b[0m https://a.test/${at}?b=c\n`,
        ).join('');
        return () => readableLines(log, new AbortController().signal);
      },
    ],
    [
      'Lines that are redacted',
      20_000,
      (size) => {
        const text = code(size, 'token');
        return async () => redact(text, ['correct-horse']);
      },
    ],
  ];
}

async function millisecondsOf(work: Work): Promise<number> {
  globalThis.gc!();
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

test('ten times the usual size takes about ten times the processor time, or less', async () => {
  const rig = await outsideRig({ toolApprovalMode: 'auto', 'terminal.sandbox': 'off' });
  // Without a sandbox a command asks, even in Auto.
  rig.chats.listen({
    async attention({ kind, chatId }) {
      if (kind !== 'approval') return;
      const chat = await rig.chats.get(chatId);
      await chat.approvals.decide(chat.log.state.rowCount - 1, { allowed: true });
    },
  });

  async function measure(prepare: Input[2], size: number): Promise<number> {
    const time = await millisecondsOf(await prepare(size));
    rig.installed.length = rig.server.requests.length = 0;
    rig.chats.closeIdle([]);
    const made = ['a.ts', 'out.log', 'src', '.agents', '.outrigger', 'AGENTS.md', '.gitignore', '.outriggerignore'];
    for (const path of [...made.map(rig.disk.pathOf), join(rig.root, 'chats')])
      await rm(path, { recursive: true, force: true });
    return time;
  }

  const steep: string[] = [];
  for (const [name, usual, prepare] of inputsOf(rig)) {
    // This loads and compiles the code.
    await measure(prepare, usual);
    let [small, large] = [Infinity, Infinity];
    for (let run = 0; run < RUNS; run++) {
      small = Math.min(small, await measure(prepare, usual));
      large = Math.min(large, await measure(prepare, 10 * usual));
    }
    const figures = [usual.toLocaleString('en'), `${small.toFixed()} ms`, `${large.toFixed()} ms`];
    console.log(`| ${name} | ${figures.join(' | ')} | ${(large / small).toFixed(1)}× |`);
    if (large > MOST_RATIO * small) steep.push(name);
  }
  expect(steep).toEqual([]);
});
