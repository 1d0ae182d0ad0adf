import { expect, it } from 'vitest';
import { offeredServers } from '../offer';
import { serversRig } from '../testing/servers-rig';
import { readEntries } from './entries';
import { resolveTarget } from './resolve';

const url = 'https://mcp.example/mcp';
const fileOf = (servers: object, more = {}) => JSON.stringify({ servers, ...more });
const read = async (...given: Parameters<typeof serversRig>) => readEntries((await serversRig(...given)).host);

it('reads both shapes of the setting, and lists each bad entry with its cause', async () => {
  const { entries } = await read([
    { name: 'wiki', url, enabled: true },
    { label: 'Secure MCP', transport: 'http', uri: url, useSecretAuthToken: true },
    { label: 'Local', transport: 'stdio', command: 'node', args: ['a b', 1], env: { A: 2, B: null } },
    { name: 'off', enabled: false },
    { url },
    'wiki',
    { name: 'a', command: 'x', args: '-y' },
    { name: 'b', url: 'mcp.example' },
    { name: 'c', url, command: 'x' },
    { name: 'd', command: '${command:pick}' },
    { name: 'e', command: 'x', envFile: '//share/.env' },
  ]);
  expect(entries.map(({ name, recipe, problem, isOff }) => [name, recipe?.address ?? problem ?? isOff])).toEqual([
    ['wiki', { transport: 'http', url, headers: {} }],
    ['Secure-MCP', { transport: 'http', url, headers: {}, secretHeader: { name: 'Authorization', scheme: 'Bearer' } }],
    ['Local', { transport: 'stdio', command: 'node', args: ['a b', '1'], env: { A: '2' } }],
    ['off', true],
    ['Entry 5', 'It needs a "name".'],
    ['Entry 6', expect.stringContaining('must be an object')],
    ['a', expect.stringMatching(/^"args": .*array/)],
    ['b', expect.stringContaining('https://')],
    ['c', expect.stringContaining('both')],
    ['d', 'The variable ${command:pick} is not supported.'],
    ['e', expect.stringContaining('network path')],
  ]);
  expect((await read({ wiki: { url } })).problems).toEqual(['outrigger.mcpServers must be a list.']);
});

const clean = JSON.stringify({ mcpServers: { wiki: { type: 'sse', url } } }, null, 2);
it.each(
  Object.entries({
    'a BOM and CRLF': `\uFEFF${clean.replaceAll('\n', '\r\n')}`,
    'UTF-16': Buffer.from(`\uFEFF${clean}`, 'utf16le'),
    'comments and trailing commas': `// Ours\n${clean.replace(/\n}$/, ', /* end */\n}')}`,
  }),
)('reads a file with %s as the clean one', async (_, content) => {
  const [expected] = (await read([], { '.mcp.json': clean })).entries;
  expect((await read([], { '.mcp.json': content })).entries).toMatchObject([
    { name: 'wiki', digest: expected!.digest },
  ]);
  expect(expected!.recipe!.address.transport).toBe('sse');
});

it.each([
  ['{\n"servers": {', 'Line 2 is not valid JSON'],
  ['{"servers": []}', 'under its name'],
  ['{"server": {}}', 'neither "servers" nor "mcpServers"'],
  ['['.repeat(100_000), 'nested'],
  [' '.repeat(300_000), '256 KiB'],
])('names a file that it cannot use, and reads the other (%#)', async (content, cause) => {
  const { entries, problems } = await read([], { '.vscode/mcp.json': content, '.mcp.json': clean });
  expect(entries).toHaveLength(1);
  expect(problems).toEqual([expect.stringMatching(new RegExp(`^.vscode/mcp.json: .*${cause}`))]);
});

it('shows what a server would be given, and fills it in only to start it', async () => {
  const db = {
    command: 'run',
    args: ['${workspaceFolder}/a b', '${PORT:-5432}', '${env:UNSET}', '${input:key}'],
    env: { TOKEN: '${env:TOKEN}', MODE: 'own' },
    envFile: '${workspaceFolder}/.env',
    cwd: 'sub',
  };
  const { host, disk } = await serversRig([], {
    '.vscode/mcp.json': fileOf({ db }, { inputs: [{ id: 'key', type: 'promptString', description: 'Key' }] }),
    '.env': '# Ours\r\nexport MODE=file\r\nA="x\\ny" # two lines\r\nB=\'#1\'\r\nC=a#b # note\r\n',
  });
  host.machine.environment = { TOKEN: 'token-${HOME}' };
  const [entry] = (await readEntries(host)).entries;
  expect(entry!.facts).toEqual({
    Runs: 'run "${workspaceFolder}/a b" ${PORT:-5432} ${env:UNSET} ${input:key}',
    In: 'sub',
    Sets: 'TOKEN="${env:TOKEN}", MODE="own"',
    'Sets from': '${workspaceFolder}/.env: MODE, A, B, C',
    'Your variables': 'PORT, UNSET, TOKEN',
    'Asks you for': 'key (Key)',
  });
  host.askInput.mockResolvedValue('typed-value');
  const { address, source, endpoint } = await resolveTarget(entry, host, true);
  expect(address).toEqual({
    transport: 'stdio',
    command: 'run',
    args: [disk.pathOf('a b'), '5432', '', 'typed-value'],
    env: { TOKEN: 'token-${HOME}', MODE: 'own', A: 'x\ny', B: '#1', C: 'a#b' },
    cwd: disk.pathOf('sub'),
  });
  expect(source + endpoint).not.toMatch(/typed-value|token-/);

  const digestWith = async (env: string) => (await disk.put('.env', env), (await readEntries(host)).entries[0]!.digest);
  expect(await digestWith('MODE=1\nA=\nB=\nC=')).toBe(entry!.digest);
  expect(await digestWith('MODE=1\nA=\nB=\nC=\nNODE_OPTIONS=x')).not.toBe(entry!.digest);
});

it('binds saved rules to where a variable leads, and names one that is not set', async () => {
  const { host } = await serversRig([{ name: 'wiki', url: 'https://${WIKI}/mcp' }]);
  const [entry] = (await readEntries(host)).entries;
  await expect(resolveTarget(entry, host, false)).rejects.toThrow('The environment variable WIKI is not set.');
  const sourceAt = async (WIKI: string) => {
    host.machine.environment = { WIKI };
    return (await resolveTarget(entry, host, false)).source;
  };
  expect(await sourceAt('a.example')).not.toBe(await sourceAt('b.example'));
});

it('starts no program in a browser or in Restricted Mode, where it reads no file either', async () => {
  const { host } = await serversRig([{ name: 'local', command: 'x' }], { '.mcp.json': clean });
  expect((await readEntries({ ...host, machine: undefined })).entries[0]!.problem).toContain('browser');
  host.workspace.isTrusted = () => false;
  expect(await readEntries(host)).toMatchObject({
    entries: [{ problem: 'No program is started in Restricted Mode.' }],
    problems: ['.mcp.json: It is not read in Restricted Mode.'],
  });
});

it('offers the editor only the user’s own servers that need no stored secret', async () => {
  const setting = [
    { name: 'open', url },
    { name: 'open', command: 'twin' },
    { name: 'token', url, useSecretAuthToken: true },
    { name: 'input', url, headers: { Key: '${input:key}' } },
    { name: 'off', url, enabled: false },
    { name: 'local', command: 'x' },
  ];
  const { host } = await serversRig(setting, { '.mcp.json': clean });
  expect((await offeredServers(host, { isWhole: true })).map(({ name }) => name)).toEqual(['open', 'local']);
});

it('lists no value from the environment for the editor to store', async () => {
  const { host } = await serversRig([
    { name: 'far', url: `${url}/\${env:KEY}?key=\${env:KEY}`, headers: { Key: '${env:KEY}' } },
    { name: 'local', command: 'x', args: ['${env:KEY}'], env: { KEY: '${KEY}' } },
  ]);
  host.machine.environment = { KEY: 'opensesame' };
  const listed = await offeredServers(host, { isWhole: false });
  expect(listed).toMatchObject([{ address: { url: 'https://mcp.example' } }, { address: { args: ['${env:KEY}'] } }]);
  expect(JSON.stringify(listed)).not.toContain('opensesame');
  expect(JSON.stringify(await offeredServers(host, { isWhole: true })).match(/opensesame/g)).toHaveLength(5);
});
