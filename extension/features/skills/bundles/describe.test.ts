import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { describeBundle, obstacleTo } from './describe';
import { MIT, skill } from './testing/rig';

const CLAUDE = '.claude-plugin/plugin.json';
const json = JSON.stringify;

function bundleOf(texts: Record<string, string | Uint8Array>, subpath = '.') {
  const files = new Map(
    Object.keys(texts)
      .sort()
      .map((path) => [path, Buffer.from(texts[path]!)]),
  );
  return describeBundle({ files }, { repository: 'Ada/tools', commit: 'a'.repeat(40), subpath }, 'api.github.com');
}

describe('formats', () => {
  it('reads a skill, whose other files are resources', async () => {
    const bundle = await bundleOf({
      'skill.md': skill('review', 'compatibility: Needs git\nallowed-tools: Bash\n'),
      'commands/notes.md': 'Text',
      'agents/openai.yaml': '',
      'scripts/check': '',
      'hooks/outrigger.json': '{}',
      'examples/inner/SKILL.md': skill('inner'),
      'gemini-extension.json': '{}',
    });
    expect(bundle).toMatchObject({
      name: 'review',
      description: 'About review.',
      format: 'skill',
      skills: [{ name: 'review', path: 'skill.md' }],
      prompts: [],
      hooks: ['hooks/outrigger.json'],
      disabled: [{ kind: 'script', path: 'scripts/check' }],
      requirements: ['review: Needs git', 'review names tools, which still need your approval: Bash'],
    });
    expect(bundle.diagnostics).toContain('examples/inner/SKILL.md is skipped. It is inside another skill’s folder.');
  });

  it('reads a skill whose folder has another name', async () => {
    expect((await bundleOf({ 'skills/react/SKILL.md': skill('acme-react') })).skills).toMatchObject([
      { name: 'acme-react' },
    ]);
  });

  it('reads a collection, in which no bad skill hides the rest', async () => {
    const bundle = await bundleOf(
      {
        LICENSE: MIT,
        'SKILL.md': 'An index of our skills',
        '.claude/skills/a/SKILL.md': skill('a'),
        'a/SKILL.md': skill('a'),
        'binary/SKILL.md': Uint8Array.of(0, 1),
        'huge/SKILL.md': skill('huge') + 'x'.repeat(300_000),
        'deep/er/b/SKILL.md': Buffer.from(`\uFEFF${skill('b').replaceAll('\n', '\r\n')}`, 'utf16le'),
        'a/model.bin': 'version https://git-lfs.github.com/spec/v1\n',
      },
      'team/skills',
    );
    expect(bundle).toMatchObject({
      name: 'ada-tools-team',
      format: 'collection',
      skills: [{ path: 'a/SKILL.md' }, { name: 'b' }],
    });
    expect(bundle.diagnostics).toEqual([
      expect.stringMatching(/^SKILL.md is skipped. It must start with front matter/),
      'binary/SKILL.md is skipped. It is not a text file.',
      'huge/SKILL.md is skipped. It is larger than 256 KiB.',
      '.claude/skills/a/SKILL.md is skipped. a/SKILL.md has the same name.',
      'a/model.bin is a Git LFS pointer. Its content is not fetched.',
    ]);
  });

  it('reads a Claude plugin, and lists all that could run as disabled', async () => {
    const bundle = await bundleOf({
      [CLAUDE]: json({
        name: 'Ship It',
        version: '1.2.0',
        skills: ['./extra/', '../outside'],
        commands: ['./more/Go Live.md', './gone.md'],
        hooks: './config/events.json',
        mcpServers: { db: { command: 'db' } },
        dependencies: [{ name: 'base' }],
      }),
      '.codex-plugin/plugin.json': '{}',
      LICENSE: MIT,
      'skills/a/SKILL.md': skill('a'),
      'extra/b/SKILL.md': skill('b'),
      'tests/c/SKILL.md': skill('c'),
      'commands/README.md': 'About',
      'commands/empty.md': '---\ndescription: Nothing\n---\n',
      'commands/git/commit.md':
        '---\ndescription: Commit: all\nargument-hint: [a] [b]\n---\nRun !`git status` on $ARGUMENTS',
      'more/Go Live.md': '# Release it\nNow.',
      ...Object.fromEntries(
        ['agents/x.md', 'config/events.json', 'hooks/hooks.json', 'hooks/outrigger.json', 'hooks/run', '.mcp.json']
          .concat(
            '.lsp.json',
            'settings.json',
            'output-styles/x.md',
            'skills/a/scripts/x',
            'skills/a/hooks/outrigger.json',
          )
          .map((path) => [path, '{}']),
      ),
    });
    expect(bundle).toMatchObject({
      name: 'ship-it',
      version: '1.2.0',
      format: 'claude-plugin',
      skills: [{ name: 'b' }, { name: 'a' }],
      prompts: [
        { name: 'git-commit', description: 'Commit: all', path: 'commands/git/commit.md' },
        { name: 'go-live', description: 'Release it' },
      ],
      hooks: ['hooks/outrigger.json', 'skills/a/hooks/outrigger.json'],
      requirements: ['The plugin base, which is not installed with it.'],
    });
    expect(bundle.disabled.map(({ kind, path }) => `${kind} ${path}`)).toEqual([
      'hook config/events.json',
      'hook hooks/hooks.json',
      'mcp .mcp.json',
      `mcp ${CLAUDE}`,
      'lsp .lsp.json',
      'agent agents/x.md',
      'policy settings.json',
      'style output-styles/x.md',
      'script hooks/run',
      'script skills/a/scripts/x',
    ]);
    expect(bundle.diagnostics).toEqual([
      `.codex-plugin/plugin.json is not read, because ${CLAUDE} describes this bundle.`,
      `${CLAUDE}: "../outside" in "skills" is not a path within the bundle.`,
      'tests/c/SKILL.md is skipped. It is outside the plugin’s skill folders.',
      `${CLAUDE}: "./gone.md" in "commands" does not exist.`,
      'commands/empty.md is skipped. It has no text.',
      'commands/git/commit.md has commands or variables, which stay plain text.',
    ]);
  });

  it('reads an OpenAI plugin’s manifest as people write it', async () => {
    const manifest = '\uFEFF// Ours\r\n{ "name": "kit", /* all */ "skills": "./skills/", "apps": "./.app.json", }';
    for (const encoding of ['utf8', 'utf16le'] as const) {
      const files = {
        '.codex-plugin/plugin.json': Buffer.from(manifest, encoding),
        '.app.json': '{}',
        'skills/a/SKILL.md': skill('a'),
      };
      expect(await bundleOf(files)).toMatchObject({
        name: 'kit',
        format: 'openai-plugin',
        skills: [{ name: 'a' }],
        disabled: [{ kind: 'app' }],
      });
    }
  });

  it('traces a Gemini extension, which cannot be installed', async () => {
    const bundle = await bundleOf({
      'gemini-extension.json': json({ name: 'gem', mcpServers: { a: {} }, excludeTools: ['shell'] }),
      'GEMINI.md': '',
      'commands/go.toml': '',
      'policies/rules.toml': '',
      'skills/a/SKILL.md': skill('a'),
    });
    expect(bundle).toMatchObject({ name: 'gem', format: 'gemini-extension', skills: [{ name: 'a' }] });
    expect(bundle.disabled.map(({ kind }) => kind)).toEqual(['mcp', 'policy', 'policy', 'context', 'command']);
    expect(obstacleTo(bundle)).toContain('traced, but not installed');
  });

  it('says why a folder has nothing to install', async () => {
    expect(obstacleTo(await bundleOf({ 'SKILL.md': skill('Bad Name') }))).toMatch(
      /no skill.*\nSKILL.md is skipped. Its name/,
    );
  });

  it.each([
    ['{\n"name": }', 'Line 2 is not valid JSON: value expected.'],
    ['', 'It must hold an object.'],
    ['[]', 'It must hold an object.'],
    ['['.repeat(100_000), 'It is nested more than 32 levels deep.'],
    [' '.repeat(300_000), 'It is larger than 256 KiB.'],
  ])('refuses the manifest %#', async (manifest, cause) => {
    await expect(bundleOf({ [CLAUDE]: manifest })).rejects.toThrow(`${CLAUDE} cannot be used. ${cause}`);
  });
});

it('has the digest of what sha256sum prints for its files, wherever they are', async () => {
  const hash = (text: string) => createHash('sha256').update(text).digest('hex');
  const expected = hash(`${hash(skill('a'))}  SKILL.md\n${hash('x')}  docs/x\n`);
  for (const subpath of ['.', 'elsewhere']) {
    expect((await bundleOf({ 'docs/x': 'x', 'SKILL.md': skill('a') }, subpath)).digest).toBe(expected);
  }
});

it.each([
  ['', {}, undefined, [/^No licence was found/]],
  ['license: MIT\n', { 'LICENSE.txt': MIT, 'vendor/LICENSE': 'Theirs' }, 'MIT', []],
  ['license: MIT\n', {}, 'MIT', [/its text was not found/]],
  ['license: MIT\n', { COPYING: 'Apache License\n  Version 2.0' }, 'MIT; Apache-2.0', [/^More than one/]],
  ['', { LICENCE: 'All rights reserved.' }, 'See LICENCE', [/LICENCE is not a known one/]],
])('finds the licence in %j and %j', async (field, files, license, diagnostics) => {
  const bundle = await bundleOf({ 'SKILL.md': skill('a', field), ...files });
  expect(bundle.license).toBe(license);
  expect(bundle.diagnostics).toEqual(diagnostics.map((pattern) => expect.stringMatching(pattern)));
});
