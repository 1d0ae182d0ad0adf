import { isDeepStrictEqual } from 'node:util';
import Ajv from 'ajv';
import { describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import manifest from '../../package.json';
import { readAgents } from '../features/remote-agents/config';
import { addressOf } from '../features/embedded-models/source';
import { serverAt as githubAt } from '../features/github/connection/server';
import { parseDefinition } from '../features/mcp/config/definition';
import { BUILT_IN_PROFILES } from '../features/models/built-in';
import { localServersIn } from '../features/models/discovery';
import { readProfiles } from '../features/models/profiles';
import { Server as PackageServer } from '../features/python/packages/server';
import { parseProfile } from '../features/remote-gpu/profiles';
import { destinationOf } from '../features/telemetry/destination';
import { telemetrySettings } from '../features/telemetry/settings';
import { settingSchemas } from './settings';

vi.mock('vscode', () => ({}));

const { configuration, commands, menus, keybindings } = manifest.contributes;
const declared = Object.fromEntries(
  configuration
    .flatMap(({ properties }) => Object.entries(properties))
    .map(([key, schema]) => [key.replace('outrigger.', ''), schema]),
);
const ajv = new Ajv({ strict: false });

/** The schema itself, and those of its fields, each with its path. */
function withFields(path: string, schema): [string, typeof schema][] {
  const fields = Object.entries((schema.items ?? schema).properties ?? {});
  return [[path, schema], ...fields.flatMap(([name, field]) => withFields(`${path}.${name}`, field))];
}

function succeeds(read: () => unknown): boolean {
  try {
    return read() !== false;
  } catch {
    return false;
  }
}

describe('the Settings editor', () => {
  it('shows the groups, and the settings in each, in the order of the reference', () => {
    for (const list of [configuration, ...configuration.map(({ properties }) => Object.values(properties))]) {
      expect(list.map(({ order }) => order)).toEqual(list.map((_, index) => index + 1));
    }
  });

  it('explains every setting, field, value and pattern', () => {
    const unexplained = Object.entries(declared)
      .flatMap(([name, schema]) => withFields(name, schema))
      .filter(
        ([, schema]) =>
          !(schema.description ?? schema.markdownDescription) ||
          schema.enum?.length !== schema.enumDescriptions?.length ||
          (schema.pattern && !schema.patternErrorMessage),
      );
    expect(unexplained.map(([path]) => path)).toEqual([]);
  });

  it('accepts every default', () => {
    expect(Object.keys(declared).filter((name) => !ajv.validate(declared[name], declared[name].default))).toEqual([]);
  });
});

describe('the manifest marks what the product does not take', () => {
  const telemetry = (name: string, value: unknown) => telemetrySettings((key) => (key === name ? value : undefined));
  const readers: Record<string, (value: unknown) => unknown> = Object.fromEntries([
    ...Object.entries(settingSchemas).map(([name, schema]) => [name, schema.parse]),
    ...Object.keys(telemetrySettings(() => undefined)).map((field) => [
      `telemetry.${field}`,
      (value: unknown) => telemetry(`telemetry.${field}`, value)[field],
    ]),
  ]);

  it.each(Object.keys(readers))('the type, range and default of %s', (name) => {
    // Patterns are checked where the value is used, and have their examples below.
    const schema = { ...declared[name], pattern: undefined };
    const edges = [schema.minimum, schema.maximum].flatMap((edge = 0) => [edge - 1, edge, edge + 0.5, edge + 1]);
    const ownValues = name in settingSchemas ? z.toJSONSchema(settingSchemas[name]).enum : [];
    const values = [...(schema.enum ?? []), ...(ownValues ?? []), ...edges, 1e9, 'text', true, null, ['a'], [1], {}];
    const isTaken = (value: unknown) => succeeds(() => isDeepStrictEqual(readers[name]!(value), value));
    expect(values.filter(isTaken)).toEqual(values.filter(ajv.compile(schema)));
    // An unreadable list of languages turns them all off.
    expect(readers[name]!(undefined)).toEqual(name === 'completion.languages' ? { '*': false } : schema.default);
  });

  const addresses = [
    'https://example.test',
    'https://example.test:8443/a/b/',
    'https://example.test/a?b=c',
    'http://example.test/v1',
    'http://localhost:8080/v1',
    'http://127.0.0.1:4318',
    'http://[::1]:4318/',
    'http://localhost.example.test',
    'https://me:secret@example.test',
    'example.test',
    'ftp://example.test',
  ];
  const at = (entry: object, field: string, values: unknown[]) => values.map((value) => ({ ...entry, [field]: value }));
  const profile = { id: 'a', provider: 'openai-compatible', model: 'b' };
  const host = { id: 'a', host: 'gpu.test', username: 'me' };
  const agent = { label: 'A', agentCardUrl: 'https://example.test' };
  const server = { name: 'a', url: 'https://example.test' };
  const examples: Record<string, [isTaken: (value) => unknown, values: unknown[]]> = {
    'embedded.modelMirror': [(value) => addressOf(value, 'https://a.test', ''), ['', ...addresses]],
    'embedded.runtimeMirror': [(value) => addressOf(value, 'https://a.test', ''), ['', ...addresses]],
    'python.indexUrl': [(value) => new PackageServer('indexUrl', value, 'https://a.test'), ['', ...addresses]],
    'python.pyodideUrl': [(value) => new PackageServer('pyodideUrl', value, 'https://a.test'), ['', ...addresses]],
    'github.apiUrl': [githubAt, ['', ...addresses]],
    'telemetry.endpoint': [(value) => destinationOf(telemetry('telemetry.endpoint', value)), addresses],
    localServers: [
      (entry) => localServersIn([entry]).length > 0,
      at({ label: 'A', provider: 'ollama' }, 'baseUrl', addresses),
    ],
    profiles: [
      (entry) => readProfiles({ profiles: [entry], showDefaultProfiles: false }).usable.length > 0,
      [
        ...BUILT_IN_PROFILES,
        ...at(profile, 'baseUrl', ['', ...addresses]),
        ...at(profile, 'provider', ['anthropic', 'ollama', 'vscode-lm', 'transformers', 'litert', 'openai']),
        ...at(profile, 'maxOutputTokens', [255, 256, 256.5]),
        ...at(profile, 'headers', [{ 'X-Team': 'a' }, { 'X Team': 'a' }, { 'X-Team': 1 }]),
        ...at(profile, 'prices', [{ input: 1, output: 2 }, { input: 1 }, { input: -1, output: 2 }]),
        ...at(profile, 'apiKey', ['secret']),
        ...at(profile, 'baseURL', ['https://example.test']),
      ],
    ],
    remoteHosts: [
      parseProfile,
      [
        ...at(host, 'host', ['10.0.0.2', '::1', '[fe80::1]', 'me@gpu.test', 'gpu.test:22', 'ssh://gpu.test', '']),
        ...at(host, 'port', [0, 1, 65_535, 65_536]),
        ...at(host, 'auth', ['agent', 'key', 'password', 'token']),
        ...at({ ...host, auth: 'key' }, 'keyFile', ['~/.ssh/id', '/id', 'C:\\id', 'id']),
      ],
    ],
    a2aAgents: [
      (entry) => readAgents([entry]).agents.length > 0,
      [
        ...at(agent, 'agentCardUrl', addresses),
        ...at(agent, 'label', ['', 'a'.repeat(60), 'a'.repeat(61)]),
        ...at(agent, 'authHeaderName', ['X-Key', 'X-Key:', '']),
        ...at(agent, 'authScheme', ['', 'Bearer', 'Bearer token']),
      ],
    ],
    mcpServers: [
      parseDefinition,
      [
        { name: 'a' },
        { name: 'a', command: 'server', args: ['--stdio'] },
        ...at(server, 'url', [...addresses, '${env:SERVER}']),
        ...at(server, 'transport', ['http', 'sse', 'socket']),
        ...at(server, 'headers', [{ 'X-Team': 1 }, { 'X Team': 'a' }]),
      ],
    ],
  };

  it.each(Object.entries(examples))('the addresses and entries of %s', (name, [isTaken, values]) => {
    const isUnmarked = ajv.compile(declared[name].items ?? declared[name]);
    expect(values.filter((value) => succeeds(() => isTaken(value)))).toEqual(values.filter((each) => isUnmarked(each)));
  });

  it('leaves out no setting that has a range or a list of values', () => {
    const isChecked = (name: string) => name in readers || name in examples;
    expect(Object.keys(declared).filter((name) => !isChecked(name))).toEqual([
      'defaultProfile',
      'showDefaultProfiles',
      'extensionToolAllowlist',
    ]);
  });
});

describe('commands', () => {
  const ids = commands.map(({ command }) => command);

  it('are all under Outrigger, with no title twice in the palette', () => {
    expect(commands.filter(({ category }) => category !== 'Outrigger')).toEqual([]);
    const hidden = menus.commandPalette.filter(({ when }) => when === 'false').map(({ command }) => command);
    const titles = commands.filter(({ command }) => !hidden.includes(command)).map(({ title }) => title);
    expect(titles).toEqual([...new Set(titles)]);
  });

  it('exist wherever a menu, a key or a link names one, as do linked settings', () => {
    const text = JSON.stringify(manifest.contributes);
    const found = (pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]!);
    const bound = [...Object.values(menus).flat(), ...keybindings].flatMap(({ command }) => command ?? []);
    expect([...bound, ...found(/[cC]ommand:(outrigger\.[\w.]+)/g)].filter((id) => !ids.includes(id))).toEqual([]);
    expect(found(/(?:`#|config\.|onSettingChanged:)outrigger\.([\w.]+)/g).filter((name) => !declared[name])).toEqual(
      [],
    );
  });
});
