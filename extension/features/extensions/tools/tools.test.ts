import { describe, expect, it, vi } from 'vitest';
import { eventually } from '../../../../shared/testing/waiting';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { png } from '../../../testing/images';
import { ExtensionTools } from './extension-tools';
import { failureIn, thrownFailure } from './failure';

const inputSchema = { type: 'object', properties: { harbour: { type: 'string' } }, required: ['harbour'] };
const listing = (name: string) => ({ name, description: `About ${name}`, inputSchema });

function extension(id: string, names: unknown[], entries: object = { main: 'a.js', browser: 'a.js' }) {
  const languageModelTools = names.map((name) => ({ name }));
  return { id, uri: '', manifest: { ...entries, contributes: { languageModelTools } } };
}

function rig(names = ['tide'], given: object = {}) {
  const state = {
    listed: names.map(listing),
    readOnly: [] as string[],
    around: { extensions: [extension('Acme.Sea', ['tide'])], isWeb: false, allowlist: [], mcpServers: [], ...given },
  };
  const activate = vi.fn(async (_id: string) => {});
  const invoke = vi.fn(async (..._given: unknown[]): Promise<object> => ({ content: [] }));
  const tools = new ExtensionTools({
    listed: () => state.listed,
    surroundings: () => state.around,
    readOnlyTools: () => state.readOnly,
    activate,
    invoke,
  });
  const offered = async () => (await tools.list()).map(({ name, source }) => `${name} ${source}`);
  const reasons = async () =>
    Object.fromEntries((await tools.hidden()).map(({ name, reason }) => [name.slice(10), reason]));
  return { state, tools, activate, invoke, offered, reasons };
}

describe('which tools are offered', () => {
  it('those that one extension declares and VS Code lists; the rest are hidden with a reason', async () => {
    const extensions = [
      extension('Acme.Sea', ['tide', 'tide', 'absent', 'twice', 'mcp_claimed', 7]),
      extension('acme.other', ['twice']),
      extension('acme.desktop', ['native'], { main: 'a.js' }),
      { id: 'acme.odd', uri: '', manifest: { contributes: { languageModelTools: 'x' } } },
    ];
    const names = ['tide', 'twice', 'native', 'stray', 'mcp_claimed'];
    const { offered, reasons, activate } = rig(names, {
      extensions,
      isWeb: true,
      allowlist: ['Stray', 'absent', 'native'],
    });
    expect(await offered()).toEqual(['extension/tide extension:acme.sea']);
    expect(await reasons()).toEqual({
      twice: expect.stringContaining('Acme.Sea and acme.other each declare it'),
      native: expect.stringContaining('no "browser" entry point'),
      stray: expect.stringContaining('outrigger.extensionToolAllowlist'),
      mcp_claimed: expect.stringContaining('VS Code’s own MCP servers'),
      absent: expect.stringContaining('has not registered it'),
    });
    expect(activate).not.toHaveBeenCalled();
  });

  it('the allow-list lets a tool through, but never a copy of a configured server’s', async () => {
    const copies = ['mcp_deep_wiki_of__ask', 'mcp_git2_log', 'mcp_git_log'];
    const mcpServers = [{ name: 'Deep Wiki of mine' }, { name: 'git' }, { name: 'off', enabled: false }, null];
    const own = ['stray', 'mcp_github_log', 'mcp_off_log'];
    const { offered, reasons } = rig(['tide', ...own, ...copies], { mcpServers, allowlist: [...own, 'mcp_git_log'] });
    expect((await offered()).slice(1)).toEqual(own.map((name) => `extension/${name} vscode.lm`));
    expect(await reasons()).toEqual({ mcp_git_log: expect.stringContaining('outrigger.mcpServers') });
  });

  it('never Outrigger’s own, which it lends to others', async () => {
    const extensions = [extension('Acme.Sea', ['tide']), extension('us.us', ['python_reset', 'python_run_code'])];
    const { offered, reasons } = rig(['tide', 'python_reset'], {
      extensions,
      ownId: 'us.us',
      allowlist: ['python_reset'],
    });
    expect(await offered()).toEqual(['extension/tide extension:acme.sea']);
    expect(await reasons()).toEqual({});
  });

  it('an unchanged tool stays the same object, and a changed one does not', async () => {
    const { state, tools } = rig();
    const [first] = await tools.list();
    state.listed = [listing('stray'), listing('tide')];
    expect((await tools.list())[0]).toBe(first);
    state.listed = [{ ...listing('tide'), description: 'New' }];
    expect((await tools.list())[0].description).toBe('New');
  });

  it('a refresh starts the providers that can run here, and hides the tools of one that fails', async () => {
    const extensions = [extension('acme.sea', ['tide']), extension('acme.theme', []), extension('acme.web', ['w'], {})];
    const { tools, activate, offered, reasons } = rig(['tide'], { extensions });
    activate.mockRejectedValueOnce(new Error('No module "x".'));
    await tools.refresh();
    expect(activate.mock.calls).toEqual([['acme.sea']]);
    expect((await reasons()).tide).toBe('Its extension did not start. No module "x".');
    expect(await offered()).toEqual([]);
    await tools.refresh();
    expect(await offered()).toHaveLength(1);
  });
});

describe('a tool that the user says only reads', () => {
  async function callInPlanMode(readOnly: string[], rule?: string) {
    const { state, tools, invoke } = rig();
    state.readOnly = readOnly;
    const permissions = { standingOf: async () => ({ mode: 'ask', rule }), remember: async () => {} };
    const chatting = await chatRig({ tools: await tools.list(), services: { permissions } });
    const { server, chat } = chatting;
    await chat.choose({ mode: 'plan' });
    server.reply({ calls: [{ name: 'extension_tide', arguments: { harbour: 'Brest' } }] });
    server.reply({ text: 'Done.' });
    const start = () => chat.send('Go', []);
    const ended = async () => (await chat.settled(), (await rowsOf(chat)).find(({ kind }) => kind === 'tool'));
    return { ...chatting, invoke, start, ended };
  }

  it.each([
    [[], undefined, 'denied'],
    [['extension/tide_table'], undefined, 'denied'],
    [['extension/tide'], undefined, 'completed'],
    [['extension/tide'], 'deny', 'denied'],
  ])('under %j and the rule %s is %s in Plan mode, unasked', async (readOnly, rule, state) => {
    const { start, ended, invoke } = await callInPlanMode(readOnly, rule);
    await start();
    expect(await ended()).toMatchObject({ state });
    expect(invoke).toHaveBeenCalledTimes(state === 'completed' ? 1 : 0);
  });

  it('is never one of VS Code’s own MCP servers, which a repository can name', async () => {
    const { state, tools } = rig(['tide', 'mcp_wiki_get'], { allowlist: ['mcp_wiki_get'] });
    state.readOnly = ['extension/tide', 'extension/mcp_wiki_get'];
    const effects = (await tools.list()).map(({ name, effect }) => `${name} ${effect}`);
    expect(effects).toEqual(['extension/tide read', 'extension/mcp_wiki_get execute']);
  });

  it('still asks under Always ask', async () => {
    const { start, waitingRow, invoke } = await callInPlanMode(['extension/tide'], 'ask');
    await start();
    expect(await waitingRow()).toBeGreaterThan(0);
    expect(invoke).not.toHaveBeenCalled();
  });

  it('is not waited for after Stop', async () => {
    const { start, ended, invoke, chat } = await callInPlanMode(['extension/tide']);
    invoke.mockImplementation(() => new Promise(() => chat.stop()));
    await start();
    expect(await ended()).toMatchObject({ state: 'cancelled' });
  });
});

describe('a call', () => {
  async function call(content: () => Promise<unknown[]>, input: object = { harbour: 'Brest' }, hasError = false) {
    const { tools, invoke } = rig();
    invoke.mockImplementation(async () => ({ content: await content(), hasError }));
    const permissions = { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} };
    const { server, chat } = await chatRig({
      tools: await tools.list(),
      services: { permissions },
    });
    server.reply({ calls: [{ name: 'extension_tide', arguments: input }] });
    server.reply({ text: 'Done.' });
    await chat.send('Go', []);
    async function ended() {
      await chat.settled();
      const { messages } = server.requests.at(-1).body;
      const row = (await rowsOf(chat)).find(({ kind }) => kind === 'tool');
      return { row, messages, result: messages.find(({ role }) => role === 'tool')?.content };
    }
    return { chat, invoke, ended };
  }

  it('fences every kind of text, passes a sound image on, and names what it leaves out', async () => {
    const { ended } = await call(async () => [
      { value: 'Noon' },
      { mimeType: 'text/x-json', data: Buffer.from('{"m":6}') },
      { value: { node: { children: [{ text: 'One' }, { children: [{ text: 'Two', lineBreakBefore: true }] }] } } },
      { mimeType: 'image/png', data: png(64, 64) },
      { mimeType: 'image/png', data: png(1, 9000) },
      { mimeType: 'application/zip', data: new Uint8Array(3) },
    ]);
    const { result, messages } = await ended();
    expect(result).toMatch(
      /extension Acme.Sea[^]*<untrusted-\w+>\nNoon\n{"m":6}\nOne\nTwo\n.*1 × 9000.*\n\[3 bytes of application\/zip/,
    );
    expect(JSON.stringify(messages).match(/data:image\/png/g)).toHaveLength(1);
  });

  it('does not run with arguments that break the tool’s schema', async () => {
    const { ended, invoke } = await call(async () => [], { harbour: 7 });
    expect((await ended()).result).toContain('#/harbour');
    expect(invoke).not.toHaveBeenCalled();
  });

  it('fails when VS Code marks its result so', async () => {
    const { ended } = await call(async () => [{ value: 'No such page.' }], undefined, true);
    expect((await ended()).row).toMatchObject({ state: 'failed', summary: 'No such page.' });
  });

  it('a large failure still tells the model its code, its recovery and its effects', async () => {
    const error = { details: { log: 'x'.repeat(100_000) }, message: 'Half done.', code: 'E_PART', recoverable: false };
    const { ended } = await call(async () => [{ value: JSON.stringify({ ok: false, error, effects: ['wrote a'] }) }]);
    const { row, result } = await ended();
    expect(row).toMatchObject({ state: 'failed', summary: 'E_PART: Half done.' });
    expect(result).toContain('{"code":"E_PART","recoverable":false,"effects":["wrote a"],"message":"Half done."');
    expect(result.length).toBeLessThan(7000);
  });

  it('Stop does not wait for a tool that never ends, nor claims that it changed nothing', async () => {
    const { chat, ended, invoke } = await call(() => new Promise(() => {}));
    await eventually(() => expect(invoke).toHaveBeenCalled());
    chat.stop();
    await chat.settled();
    await chat.send('Well?', []);
    const { row, result } = await ended();
    expect(row.state).toBe('cancelled');
    expect(result).toContain('may or may not have taken effect');
    expect(invoke.mock.calls[0][2].aborted).toBe(true);
  });
});

describe('a failure’s details', () => {
  const nested = (levels: number) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
  const values = (count: number) => JSON.stringify({ a: Array(count - 2).fill(0) });
  const bytes = (count: number) => JSON.stringify({ a: 'é'.repeat((count - 8) / 2) });
  const read = (details: string) =>
    failureIn(`{"ok":false,"artifacts":["a.log"],"error":{"message":"No.","recoverable":true,"details":${details}}}`);
  const rest = { message: 'No.', recoverable: true, artifacts: ['a.log'] };

  it('are kept up to each limit', () => {
    for (const details of [nested(16), values(8192), bytes(131_072)]) {
      expect(read(details)).toEqual({ ...rest, details: JSON.parse(details) });
    }
  });

  it('are marked as omitted beyond it, and the rest stays', () => {
    for (const details of [nested(17), nested(100_000), values(8193), bytes(131_074), '[]', 'null', '"a"']) {
      expect(read(details)).toEqual({ ...rest, detailsOmitted: expect.any(String) });
    }
  });

  it('whatever is thrown gives a failure, and other JSON is none', () => {
    const error = { code: 404, message: 'Gone.' };
    expect(thrownFailure(new TypeError('Gone.'))).toEqual({ code: 'TypeError', message: 'Gone.' });
    expect(thrownFailure(new Error(JSON.stringify({ ok: false, error })))).toEqual(error);
    expect(thrownFailure({ status: 3 })).toEqual({ message: '{"status":3}' });
    expect(thrownFailure(undefined)).toEqual({ message: 'The tool gave no cause.' });
    expect(failureIn('{"ok":false}')).toBeUndefined();
    expect(failureIn('{"error":{"message":"Line 3 of your file"}}')).toBeUndefined();
  });
});
