import { describe, expect, test } from 'vitest';
import { decodeMarked } from './core/workspace/encoding';
import { parsePath } from './core/workspace/paths';
import { diskWorkspace } from './core/workspace/testing/disk-workspace';
import { walk } from './core/workspace/walk';
import { settingsIn } from './features/configuration/settings-file';
import { parseHooks } from './features/hooks/parse';
import { InstructionFiles } from './features/instructions/instruction-files';
import { parseDefinition } from './features/mcp/config/definition';
import { parseEnvFile, readText } from './features/mcp/config/files';
import { parseServersFile } from './features/mcp/config/servers-file';
import { readManifest } from './features/skills/bundles/manifest';
import { findCandidates, readCandidate } from './features/skills/workspace-skills';
import { FolderRules } from './features/terminal/tracking/folder-rules.node';
import { detectChecks } from './features/verification/detect';

const NAMES = ['a.log', 'café.txt', 'keep.log', 'main.c', 'top'];

async function savedAs(name: string, bytes: Uint8Array, others: string[] = []) {
  const disk = await diskWorkspace({ ...Object.fromEntries(others.map((other) => [other, ''])), [name]: bytes });
  return { workspace: disk.workspace, uri: disk.uriOf(name), root: parsePath(disk.workspace, '.') };
}

const listedWith = (name: string) => async (bytes: Uint8Array) => {
  const { workspace, root } = await savedAs(name, bytes, NAMES);
  const listed: string[] = [];
  for await (const { path } of walk(workspace, [root], { signal: new AbortController().signal })) listed.push(path);
  return listed.filter((path) => path !== name);
};

const rulesIn = (name: string) => async (bytes: Uint8Array) => {
  const { workspace } = await savedAs(name, bytes);
  return (await new InstructionFiles(workspace).applyingTo([])).map(({ text, problem }) => problem ?? text);
};

/** What the product makes of each kind of file that users write. */
const readers = {
  async hooks(bytes: Uint8Array) {
    const { digest: _, ...content } = await parseHooks(bytes);
    return content;
  },
  async mcp(bytes: Uint8Array) {
    const { workspace, uri } = await savedAs('.mcp.json', bytes);
    const { servers } = parseServersFile((await readText(workspace, uri))!);
    return Object.fromEntries(servers.map(([name, written]) => [name, parseDefinition(written).address]));
  },
  async env(bytes: Uint8Array) {
    const { workspace, uri } = await savedAs('.env', bytes);
    return parseEnvFile((await readText(workspace, uri))!);
  },
  manifest: async (bytes: Uint8Array) => readManifest(new Map([['.claude-plugin/plugin.json', bytes]]), [])!.fields,
  settings: async (bytes: Uint8Array) => [...settingsIn(decodeMarked(bytes) ?? '')].toSorted(),
  async skill(bytes: Uint8Array) {
    const { workspace } = await savedAs('skills/tidy-up/SKILL.md', bytes);
    const [candidate] = await findCandidates(workspace, ['skills']);
    const skill = await readCandidate(workspace, candidate);
    if ('cause' in skill) throw new Error(skill.cause);
    const { digest: _, origin: __, location: ___, ...declared } = skill.info;
    return { ...declared, body: skill.body.trim().split(/\s+/).join(' ') };
  },
  instructions: rulesIn('AGENTS.md'),
  rules: rulesIn('.outrigger/rules/style.md'),
  gitignore: listedWith('.gitignore'),
  outriggerignore: listedWith('.outriggerignore'),
  async tracking(bytes: Uint8Array) {
    const { workspace, root } = await savedAs('.gitignore', bytes);
    const rules = await (await FolderRules.above(workspace, root)).inside(workspace, root, ['.gitignore']);
    return NAMES.filter((name) => !rules.ignores([name], false));
  },
  async checks(bytes: Uint8Array) {
    const { workspace } = await savedAs('package.json', bytes);
    const checks = await detectChecks(workspace, [parsePath(workspace, 'a.ts')], {});
    return checks.map(({ command }) => command);
  },
};

type Spellings = Record<string, (text: string) => string | Uint8Array>;

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');

const OF_ANY_FILE: Spellings = {
  'as it is': (text) => text,
  'with a byte order mark': (text) => `\uFEFF${text}`,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with CR': (text) => text.replaceAll('\n', '\r'),
  'with mixed line ends': (text) => text.replace('\n', '\r\n'),
  'as PowerShell saves it': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'in big-endian UTF-16': (text) => utf16(text).swap16(),
  'without a last line end': (text) => text.trimEnd(),
  'between blank lines': (text) => `\n \n${text}\n \n`,
};

const OF_PLAIN_JSON: Spellings = {
  ...OF_ANY_FILE,
  'on one line': (text) => JSON.stringify(JSON.parse(text)),
  'with tabs': (text) => text.replaceAll('  ', '\t'),
};

const OF_SETTINGS: Spellings = {
  ...OF_PLAIN_JSON,
  'with comments': (text) => `// "Mine"\n${text.replace('\n', ' /* { */\n')}`,
  'with trailing commas': (text) => text.replace(/\n *[}\]]/g, ',$&'),
};

const OF_JSON: Spellings = {
  ...OF_SETTINGS,
  'as copied from a web page': (text) => text.replaceAll('  ', '\u00A0 ').replaceAll('": ', '":\u00A0'),
};

const OF_LINES: Spellings = {
  ...OF_ANY_FILE,
  'with a comment': (text) => `# Mine\n${text}`,
  'with trailing spaces': (text) => text.replaceAll('\n', '  \n'),
};

const OF_ENV: Spellings = {
  ...OF_LINES,
  exported: (text) => text.replace(/^\w/gm, 'export $&'),
  'with spaces': (text) => text.replaceAll('=', ' = '),
  'with colons': (text) => text.replaceAll('=', ': '),
  'with comments after the values': (text) => text.replaceAll('\n', ' # Mine\n'),
  ...Object.fromEntries(
    [...`"'\``].map((mark) => [`in ${mark}`, (text) => text.replace(/=(.*)/g, `=${mark}$1${mark}`)]),
  ),
};

const OF_FRONT_MATTER: Spellings = {
  ...OF_ANY_FILE,
  'with tabs': (text) => text.replaceAll('  ', '\t'),
  'with one tab among spaces': (text) => text.replace('  author', '\tauthor'),
  'with no-break spaces': (text) => text.replaceAll(': ', ':\u00A0'),
  'with trailing spaces': (text) => text.replace(/(---|:|true)\n/g, '$1  \n'),
  'with comments': (text) => text.replace('name: tidy-up', '# Mine\n$& # Short'),
  'with quotes': (text) => text.replace('tidy-up', '"$&"').replace('true', "'$&'"),
  'with a list on one line': (text) => text.replace('\n  - Read\n  - Grep', ' [Read, Grep]'),
  'with "True"': (text) => text.replace('true', 'True'),
  'with "yes"': (text) => text.replace('true', 'yes'),
};

const json = (value: object) => `${JSON.stringify(value, undefined, 2)}\n`;
const hooks = [{ name: 'Remind', on: 'toolEnd', context: 'Test the café\u00A0code.' }];
const manifest = { name: 'tidy', description: 'Café tools', skills: ['./skills'] };
const server = { command: 'node', args: ['café.js'], env: { DEBUG: '1' } };
const RULES = '# Rules\n\nWrite café with its accent.\n';
const IGNORED = '*.log\n!keep.log\ncafé.txt\n/top\n';
const SKILL = `---
name: tidy-up
description: >
  Tidy the café
  code
disable-model-invocation: true
allowed-tools:
  - Read
  - Grep
metadata:
  author: Zoë
  version: 1.0
---
Format it.
`;

const FILES: Record<keyof typeof readers, [text: string, spellings: Spellings, meaning: unknown]> = {
  hooks: [json({ version: 1, hooks }), OF_JSON, { hooks, problems: [] }],
  mcp: [json({ servers: { docs: server } }), OF_JSON, { docs: { transport: 'stdio', ...server } }],
  manifest: [json(manifest), OF_JSON, manifest],
  settings: [
    json({ 'outrigger.rules': ['Café'], editor: { tabSize: 2 } }),
    OF_SETTINGS,
    ['editor', 'editor.tabSize', 'outrigger.rules'],
  ],
  checks: [json({ scripts: { test: 'vitest' } }), OF_PLAIN_JSON, ['npm test']],
  env: ['NAME=Zoë Smith\nURL=https://a.test/#top\n', OF_ENV, { NAME: 'Zoë Smith', URL: 'https://a.test/#top' }],
  skill: [
    SKILL,
    OF_FRONT_MATTER,
    {
      name: 'tidy-up',
      description: 'Tidy the café code',
      isManual: true,
      allowedTools: 'Read Grep',
      metadata: { author: 'Zoë', version: '1.0' },
      body: 'Format it.',
    },
  ],
  instructions: [RULES, OF_ANY_FILE, [RULES.trim()]],
  rules: [RULES, OF_ANY_FILE, [RULES.trim()]],
  gitignore: [IGNORED, OF_LINES, ['keep.log', 'main.c']],
  outriggerignore: [IGNORED, OF_LINES, ['keep.log', 'main.c']],
  tracking: [IGNORED, OF_LINES, ['keep.log', 'main.c']],
};

describe.each(Object.entries(FILES))('%s', (kind, [text, spellings, meaning]) => {
  test.each(Object.entries(spellings))('%s', async (_, spell) => {
    expect(await readers[kind](Buffer.from(spell(text)))).toEqual(meaning);
  });
});

test.each(["'", '“'])('JSON with %s for a quote is refused with its line and the way out', async (mark) => {
  const written = Buffer.from(`{\n${mark}version${mark}: 1 }`);
  for (const read of [readers.hooks, readers.mcp, readers.manifest])
    await expect(read(written)).rejects.toThrow(/Line 2 is not valid JSON.*Use straight double quotes/);
});
