import { describe, expect, test } from 'vitest';
import { asksForSummary, summaryReply } from '../../../e2e/servers/summaries';
import { estimateTokens } from '../../../shared/tokens';
import { rowsOf, tool } from '../../testing/chat-rig';
import { wholeProduct } from '../../testing/whole-product';

const FINDERS = ['tools_search', 'tools_describe', 'skills_search'];
const HOSTS = ['node', 'web'] as const;
const STANDINGS = [{ mode: 'agent' }, { mode: 'ask' }, { mode: 'plan' }, { strategy: 'planning' }];

const tokensOf = (texts: string[]) => texts.reduce((sum, text) => sum + estimateTokens(text), 0);
const search = (query: string): [string, object] => ['tools_search', { query }];
const readFile = (path: string): [string, object] => ['workspace_read_file', { path }];
const writeFile = (path: string): [string, object] => ['workspace_write_file', { path, content: 'new' }];
const lines = (count: number) => Array.from({ length: count }, (_, n) => `export const value${n} = ${n};`).join('\n');

describe('the lite prompt', () => {
  test.each(HOSTS)('on the %s host starts with three tools in 600 tokens, in each mode and scope', async (host) => {
    const { openChat, sent, disk } = await wholeProduct({ host, folders: ['client', 'server', 'documentation'] });
    const scopes = [undefined, { kind: 'machine' }, { kind: 'file', uri: disk.uriOf('client/a.ts'), path: '0:a.ts' }];
    for (const scope of scopes) {
      for (const standing of STANDINGS) {
        await (await openChat({ ...standing, scope })).say('Hello');
        const { tools, texts, last } = sent();
        // Skills lie outside a scope of one file.
        expect(tools).toEqual(scope?.kind === 'file' ? FINDERS.slice(0, 2) : FINDERS);
        expect(last).toBe('Hello');
        expect(tokensOf(texts.slice(0, -1))).toBeLessThanOrEqual(600);
      }
    }
  });

  test('keeps the workspace’s and the user’s instructions, and “full” restores the usual prompt', async () => {
    const files = { 'AGENTS.md': 'Use tabs.' };
    const lite = await wholeProduct({ files, settings: { systemPrompt: 'Answer in French.' } });
    await (await lite.openChat()).say('Hello');
    expect(lite.sent().texts.join()).toMatch(/Answer in French\.[^]*Use tabs\./);

    const { openChat, sent } = await wholeProduct({ window: 32_768, settings: { localModelPromptMode: 'full' } });
    await (await openChat({ model: 'large' })).say('Hello');
    await (await openChat()).say('Hello');
    expect(sent().specs).toEqual(sent(0).specs);
    expect(sent().texts[0]).toContain(sent(0).texts[0]);
    expect(sent().texts.slice(1)).toEqual(sent(0).texts.slice(1));
  });

  test('a search for a file tool tells of the machine scope, and brings its tools', async () => {
    const { openChat, sent } = await wholeProduct();
    await (await openChat({ scope: { kind: 'machine' } })).say('Read ~/notes.txt', search('read file'));
    expect(sent().tools).toEqual(expect.arrayContaining(['workspace_read_file', 'machine_read_file']));
    expect(sent().texts.join()).toContain('the rest of this machine');
  });

  test('a reply that is cut off names the setting that an embedded model reads', async () => {
    const { openChat, server } = await wholeProduct();
    const { chat } = await openChat();
    server.reply({ text: 'Half', finish: 'output-limit' });
    await chat.send('Go', []);
    await chat.settled();
    expect((await rowsOf(chat)).at(-1).notice.detail).toContain('reservedOutputTokens');
  });

  test('a search brings a few tools with their notes, and from then on the request only grows', async () => {
    const { openChat, sent } = await wholeProduct({ files: { 'notes.md': 'The answer is 42.' } });
    const { say } = await openChat();
    await say('What do my notes say?', search('notes.md'), readFile('notes.md'));
    expect(sent(0).texts.join()).not.toContain('Give paths relative');
    expect(sent(1).tools).toEqual([...FINDERS, 'workspace_read_file', 'workspace_list_files']);
    expect(sent(1).texts.join()).toMatch(/Now you can call: workspace_read_file, [^]*Give paths relative/);
    expect(sent(2).last).toContain('The answer is 42.');
    await say('Thanks');
    expect(sent().texts.slice(0, sent(1).texts.length)).toEqual(sent(1).texts);
    expect(sent().texts.join()).not.toContain('Commands run on');
    await say('Test it', search('run tests'));
    expect(sent().tools.at(-1)).toBe('terminal_run');
    expect(sent().last).toContain('Commands run on');
  });

  test('a search in the user’s own words finds the tool for the job, and never leaves the model with none', async () => {
    const { openChat, sent } = await wholeProduct();
    const expected = {
      'package.json version': 'workspace_read_file',
      'fix the typo in src/a.ts': 'workspace_replace_text, workspace_read_file',
      'create hello.py': 'workspace_write_file',
      'what files are in the project': 'workspace_list_files',
      'find where parseDate is used': 'workspace_search_text',
      'rename a.txt to b.txt': 'workspace_move_file',
      'git status': 'terminal_run',
      'https://example.com/a.html': 'web_read_page',
      xylophone: 'workspace_read_file, workspace_list_files, workspace_search_text',
    };
    for (const [query, names] of Object.entries(expected)) {
      await (await openChat()).say('Go', search(query));
      expect(sent().texts.join()).toContain(`Now you can call: ${names}`);
      expect(sent().tools.length).toBeLessThanOrEqual(6);
    }
  });

  test('in a tiny window, a search for an edit still brings both tools that it takes', async () => {
    const { openChat, sent } = await wholeProduct({ window: 2048 });
    await (await openChat()).say('Go', search('read file'), search('edit file'));
    expect(sent().tools).toEqual([...FINDERS, 'workspace_read_file', 'workspace_replace_text']);
  });

  test('a search for a skill leads on to loading it, or to the workspace', async () => {
    const skill = '---\nname: release\ndescription: Publish a new version.\n---\nTag it first.';
    const { openChat, sent } = await wholeProduct({ files: { '.agents/skills/release/SKILL.md': skill } });
    await (await openChat()).say('Go', ['skills_search', { query: 'publish' }], ['skills_load', { name: 'release' }]);
    expect(sent(1).texts.join()).toContain('release: Publish a new version.');
    expect(sent(1).tools).toEqual([...FINDERS, 'skills_load']);
    expect(sent().last).toContain('Tag it first.');
    await (await openChat()).say('Go', ['skills_search', { query: 'xylophone' }]);
    expect(sent().tools).toEqual([...FINDERS, 'workspace_read_file', 'workspace_list_files']);
  });

  test('a subagent starts as lightly, and finds only tools that read', async () => {
    const { openChat, sent, server } = await wholeProduct();
    const { chat, willCall } = await openChat();
    willCall(['agent_delegate', { task: 'Look' }], search('write file'));
    server.reply({ text: 'Reported.' });
    await chat.send('Go', []);
    await chat.settled();
    expect(sent(1).tools).toEqual(FINDERS);
    expect(tokensOf(sent(1).texts.slice(0, -1))).toBeLessThanOrEqual(600);
    expect(sent(2).tools).toContain('workspace_read_file');
    expect(sent(2).tools).not.toContain('workspace_write_file');
    expect(sent(3).tools).toEqual([...FINDERS, 'agent_delegate']);
  });
});

describe('the reduced set', () => {
  test.each(HOSTS)('on the %s host has at most 16 tools, however many are added, and finds the rest', async (host) => {
    const { openChat, sent, features } = await wholeProduct({ host });
    features.add({ tools: Array.from({ length: 20 }, (_, n) => tool(`later/op${n}`, 'read', () => 'ran')) });
    for (const model of ['ollama', 'small']) {
      for (const standing of STANDINGS) {
        await (await openChat({ ...standing, model })).say('Hello');
        expect(sent().tools.length).toBeLessThanOrEqual(16);
        expect(sent().tools).toEqual(
          expect.arrayContaining([...FINDERS, 'workspace_read_file', 'workspace_replace_text']),
        );
      }
    }
    const note = sent().texts.find((text) => text.startsWith('<more-tools>'));
    expect(note).toMatch(/workspace, .*later/);
    expect(note.match(/\w+_\w+/g)).toEqual(['tools_search']);
    const { tools } = sent();
    await (
      await openChat({ model: 'small' })
    ).say('Go', search('subagent'), ['tools_describe', { names: ['later_op7'] }]);
    expect(sent().tools).toEqual([...tools, 'agent_delegate', 'later_op7']);
  });

  test('does not grow by the tools that a rule names', async () => {
    const { openChat, sent } = await wholeProduct({
      files: { 'AGENTS.md': 'Never use web_read_page or agent_delegate.' },
    });
    for (const model of ['embedded', 'ollama', 'large']) await (await openChat({ model })).say('Hello');
    expect(sent(0).tools).toEqual(FINDERS);
    expect(sent(1).tools).toHaveLength(16);
    expect(sent(2).tools).toContain('web_read_page');
  });

  test('takes at most a quarter of a tiny window, and ends above 16,384 tokens', async () => {
    const toolsAt = async (window: number) => {
      const { openChat, sent } = await wholeProduct({ window });
      await (await openChat({ model: 'small' })).say('Hello');
      return sent();
    };
    const tiny = await toolsAt(4096);
    expect(estimateTokens(JSON.stringify(tiny.specs))).toBeLessThanOrEqual(768);
    expect(tiny.tools).toContain('workspace_read_file');
    expect((await toolsAt(16_384)).tools).toHaveLength(16);
    const large = await toolsAt(16_385);
    expect(large.tools.length).toBeGreaterThan(16);
    expect(large.tools.join()).not.toMatch(/skills/);
  });
});

describe('finding a tool grants nothing', () => {
  const steps = [search('write file'), writeFile('new.txt')];

  test.each(['embedded', 'ollama'])('to the %s model in a mode, a scope or against a rule', async (model) => {
    const { openChat, sent, disk } = await wholeProduct({ settings: { toolApprovalMode: 'auto' } });
    const scope = { kind: 'file', uri: disk.uriOf('only.txt'), path: 'only.txt' };
    const refusals = [
      [{ mode: 'ask' }, 'in Ask mode'],
      [{ mode: 'plan' }, 'in Plan mode'],
      [{ strategy: 'planning' }, 'No plan is approved'],
      [{ scope }, 'out of reach'],
    ] as const;
    for (const [selection, refusal] of refusals) {
      await (await openChat({ ...selection, model })).say('Go', ...steps);
      expect(sent().last).toContain(refusal);
    }
    await (await openChat({ scope, model })).say('Go', search('run command'), ['terminal_run', { command: 'true' }]);
    expect(sent().last).toContain('There is no tool named');

    const { say, ask } = await openChat({ model });
    const { tools } = await ask('permissions/rules');
    const { isRead: _, ...target } = tools.find((each) => JSON.stringify(each).includes('workspace/write_file'));
    await ask('permissions/set-rule', { ...target, action: 'deny' });
    await say('Go', ...steps);
    expect(sent().last).toContain('never allows this tool');
    await expect(disk.text('new.txt')).rejects.toThrow('ENOENT');
  });

  test('a found tool still asks, and goes when the workspace is no longer trusted', async () => {
    const { openChat, sent, disk, editor } = await wholeProduct();
    const { chat, willCall, waitingRow, say } = await openChat();
    willCall(...steps);
    await chat.send('Go', []);
    const row = await waitingRow();
    await expect(disk.text('new.txt')).rejects.toThrow('ENOENT');
    await chat.approvals.decide(row, { allowed: true });
    await chat.settled();
    expect(await disk.text('new.txt')).toBe('new');

    editor.isTrusted = false;
    await say('Again');
    expect(sent().tools).toEqual([]);
    expect(sent().texts.join()).toContain('You have no tools here');
  });
});

describe('a change of model', () => {
  test('gives each kind its own prompt, tools and notes, and keeps the conversation', async () => {
    const { openChat, sent } = await wholeProduct({ files: { 'a.txt': 'Alpha', 'AGENTS.md': 'Use tabs.' } });
    const { chat, say } = await openChat({ model: 'large', mode: 'plan' });
    await say('First', readFile('a.txt'));
    const large = sent(0);

    await chat.choose({ model: 'embedded' });
    await say('Second', search('find text'));
    const lite = sent(2);
    expect(lite.tools).toEqual(FINDERS);
    expect(lite.texts.join()).toMatch(/First[^]*Alpha[^]*Use tabs[^]*<mode>Plan mode: change nothing[^]*Second/);
    expect(lite.texts.join()).not.toMatch(/Use your tools|more-tools|ui_present|Commands run|system-prompt/);

    await chat.choose({ model: 'large' });
    await say('Third');
    expect(sent().specs).toEqual(large.specs);
    expect(sent().texts[0]).toBe(large.texts[0]);
    for (const note of large.texts.slice(1, -1)) expect(sent().texts.filter((text) => text === note)).toHaveLength(1);
    expect(sent().texts.join()).not.toContain('change nothing');

    const { Conversation } = await import('../../core/agent/conversation');
    const reloaded = await Conversation.load(chat.log);
    expect(reloaded.system).toBe(large.texts[0]);
    expect(
      reloaded.sent.filter((entry) => entry.role === 'user' && entry.message.text.includes('<mode>')),
    ).toHaveLength(1);

    await chat.choose({ model: 'ollama' });
    await say('Fourth');
    expect(sent().tools).toHaveLength(16);
  });

  test('to a tiny window keeps the newest found tools, and compacts a chat that is too long', async () => {
    const { openChat, sent, server } = await wholeProduct({ window: 2048, files: { 'a.ts': lines(900) } });
    const { chat, say } = await openChat({ model: 'large' });
    await say('First', ['tools_describe', { names: ['browser', 'results', 'packages', 'symbols'] }], readFile('a.ts'));
    await chat.choose({ model: 'embedded' });
    server.reply(summaryReply());
    await say('Second');
    expect(sent().texts.join()).toMatch(/<checkpoint>[^]*First[^]*Second/);
    expect(sent().tools.length).toBeLessThanOrEqual(6);
    expect(tokensOf(sent().texts)).toBeLessThanOrEqual(1536);
    expect(tokensOf(sent(-2).texts)).toBeLessThanOrEqual(1536);
  });
});

describe.each([2048, 8192])('in a window of %i tokens', (window) => {
  const usable = window - Math.min(1024, window / 4);

  test.each([
    ['summaries', summaryReply()],
    ['no usable summary', { text: 'Sure! I can help with that.' }],
  ])('every request of a long task fits, with %s', async (_, summary) => {
    const files = { 'a.ts': lines(2000), 'AGENTS.md': `Use tabs.${' Keep lines short.'.repeat(2000)}` };
    const { openChat, sent, server } = await wholeProduct({ host: 'web', window, files });
    const { chat } = await openChat();
    const calls = [1, 2, 3, 4].flatMap((round): [string, object][] => [
      search('read file'),
      ['workspace_read_file', { path: 'a.ts', startLine: round * 100 }],
      search('search text'),
      ['workspace_search_text', { query: `value${round}` }],
      ['tools_describe', { names: ['workspace', 'results'] }],
    ]);
    server.replyAlways((request) => {
      if (asksForSummary(request)) return summary;
      const [name, input] = calls.shift() ?? [];
      return { text: name ? `<tool_call>${JSON.stringify({ name, arguments: input })}</tool_call>` : 'Done.' };
    });
    await chat.send('Find every value', []);
    await chat.settled();

    const [, cutOfRules, ...rows] = await rowsOf(chat);
    expect(cutOfRules).toMatchObject({ notice: { title: expect.stringContaining('AGENTS.md was cut') } });
    expect(rows.filter((row) => row.kind === 'notice' || (row.kind === 'tool' && row.state !== 'completed'))).toEqual(
      [],
    );
    expect(calls).toEqual([]);
    expect(sent().texts.join()).toMatch(
      /^You are Outrigger, a coding assistant in VS Code[^]*<checkpoint>[^]*Find every value/,
    );
    expect(
      sent()
        .texts.join()
        .match(/Use tabs/g),
    ).toHaveLength(1);
    expect(Math.max(...server.requests.map((_, index) => tokensOf(sent(index).texts)))).toBeLessThanOrEqual(usable);
  });
});

test.each(['embedded', 'small'])(
  '/context, /tools and the meter agree with what the %s model is sent',
  async (model) => {
    const { openChat, sent } = await wholeProduct({ files: { 'a.txt': 'Alpha' } });
    const { say, ask, command } = await openChat({ model });
    const toolsIn = ({ parts }) =>
      parts
        .find(({ kind }) => kind === 'tools')
        .items.flatMap(({ name }) => (name.includes('/') ? name.replace('/', '_') : []))
        .sort();
    const preview = await ask('context/report');
    await say('Go', search('a.txt'), readFile('a.txt'), search('subagent'));
    expect(toolsIn(preview)).toEqual(sent(0).tools.toSorted());

    const { texts, specs, tools } = sent();
    const report = await ask('context/report');
    expect(toolsIn(report)).toEqual(tools.toSorted());
    const listed = (await command('tools')).split('Found when needed')[0]!.match(/(?<=^ {2})\S+/gm)!;
    expect(listed.map((name) => name.replace('/', '_')).sort()).toEqual(tools.toSorted());

    const real = tokensOf(texts) + (model === 'embedded' ? 0 : estimateTokens(JSON.stringify(specs)));
    const reported = report.parts.reduce((sum, { tokens }) => sum + tokens, 0);
    for (const estimate of [reported, (await ask('usage/chat')).context.tokens]) {
      expect(Math.abs(estimate - real) / real).toBeLessThan(0.03);
    }
  },
);
