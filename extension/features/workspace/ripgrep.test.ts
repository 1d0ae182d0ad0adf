import { rm } from 'node:fs/promises';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it, vi } from 'vitest';
import { estimateTokens } from '../../../shared/tokens';
import { codeServerAppRoot, hasCodeServer } from '../../../scripts/lib/code-server.mjs';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../core/workspace/testing/tool-context';
import { findRipgrep, ripgrepSieve } from './ripgrep.node';
import { searchText } from './search-text';

// `npm test` installs code-server first. Installing it here would block the test runner for minutes.
const program = hasCodeServer() ? findRipgrep(codeServerAppRoot()) : undefined;

async function search({ workspace }, input: object, ripgrep?: string, maxResultTokens?: number) {
  const context = { ...toolContext(), maxResultTokens };
  const tool = searchText(workspace, ripgrepSieve(ripgrep));
  return (await (await tool.prepare(input, context)).run(context)).content;
}

const WORDS = [
  'needle',
  'Needle',
  'hay',
  'größe',
  'ſtac\u212A',
  '--pre=x',
  '$(a)',
  'a.b',
  '12',
  ' ',
  '\n',
  '\r\n',
  '\r',
];
const RARE = ['-----BEGIN RSA PRIVATE KEY', '\n\turl = https://a@b', '\0', 'x'.repeat(10_001), 'hay\n'.repeat(60)];
const text = fc
  .array(fc.oneof({ arbitrary: fc.constantFrom(...WORDS), weight: 12 }, fc.constantFrom(...RARE)), { maxLength: 6 })
  .map((words) => words.join(''));
const file = fc.record({
  folder: fc.constantFrom('one/', 'one/src/', 'one/src/.deep/', 'one/out/', 'two/', 'two/-é b/'),
  name: fc.constantFrom('a.ts', 'B.ts', 'c.log', '.env', '.dot', 'n.ipynb', 'new\nline', '-e'),
  saved: fc.constantFrom('plain', 'plain', 'plain', 'utf16le', 'utf16be', 'utf8', 'link'),
  text,
  typed: fc.option(text, { freq: 2, nil: undefined }).chain((typed) => fc.constantFrom(typed, undefined)),
});
const rules = fc.dictionary(
  fc.constantFrom(
    ...['.gitignore', '.ignore', '.rgignore', '.outriggerignore'].flatMap((n) => [`one/${n}`, `one/src/${n}`]),
  ),
  fc.constantFrom('*.log', '!*.log', 'out/', '*.{ts,log}', 'b.ts\r.dot\r', '.deep', '*\n!*/\n!a.ts'),
  { maxKeys: 3 },
);
const REGEXES = [
  'ne+dle|hay',
  '(?i)NEEDLE$',
  '^hay',
  'stack',
  '\\bgr..e',
  '\\d+',
  'ö',
  '\\Qa.b\\E',
  '[[:alpha:]]ay',
  'a\\.b{1}',
];
const query = fc.record({
  wanted: fc.oneof(
    fc.constantFrom(...WORDS.slice(0, -3), 'Ö').map((word) => ({ query: word })),
    fc.constantFrom(...REGEXES).map((source) => ({ query: source, regex: true })),
  ),
  caseSensitive: fc.boolean(),
  where: fc.constantFrom({}, {}, { glob: '*.ts' }, { path: '0:.' }, { path: '1:top' }),
});

describe.skipIf(!hasCodeServer())('with the editor’s ripgrep', () => {
  it('says exactly what the portable search says', async () => {
    const trees = [
      fc.array(file, { minLength: 12, maxLength: 30 }),
      rules,
      fc.constantFrom('utf8', 'win1252'),
    ] as const;
    let [matched, spared] = [0, 0];
    await fc.assert(
      fc.asyncProperty(
        ...trees,
        fc.array(query, { minLength: 5, maxLength: 5 }),
        async (files, ruleFiles, encoding, queries) => {
          const disk = await diskWorkspace(
            { ...ruleFiles, 'two/top': 'needle', outside: 'needle' },
            { encoding, folders: ['one', 'two'] },
          );
          for (const { folder, name, saved, text: content, typed } of files) {
            const cells = [{ cell_type: 'code', source: content, metadata: {}, outputs: [] }];
            const whole =
              name === 'n.ipynb' ? JSON.stringify({ nbformat: 4, cells }).replaceAll('ee', '\\u0065e') : content;
            const isMarked = saved.startsWith('utf');
            await rm(disk.pathOf(folder + name), { force: true });
            await disk.put(folder + name, iconv.encode(whole, isMarked ? saved : encoding, { addBOM: isMarked }));
            if (typed !== undefined) disk.type(folder + name, typed);
            if (saved !== 'link') continue;
            await rm(disk.pathOf(folder + name));
            await disk.link(folder + name, disk.pathOf('outside'));
          }
          const reads = vi.spyOn(disk.workspace, 'read');
          for (const { wanted, caseSensitive, where } of queries) {
            const input = { ...wanted, caseSensitive, ...where };
            const portable = await search(disk, input);
            spared += reads.mock.calls.splice(0).length;
            expect(await search(disk, input, program)).toBe(portable);
            spared -= reads.mock.calls.splice(0).length;
            if (!portable.startsWith('No matches')) matched++;
          }
        },
      ),
      { seed: 6, numRuns: 40 },
    );
    expect(matched).toBeGreaterThan(80);
    expect(spared).toBeGreaterThan(200);
  });

  it('names a file that is too large, or binary only far in', async () => {
    const disk = await diskWorkspace({ huge: 'hay\n'.repeat(2_200_000), late: `${'hay\n'.repeat(100_000)}\0` });
    expect(await search(disk, { query: 'needle' }, program)).toBe(
      'No matches.\n[Skipped, too large: huge]\n[Skipped, binary: late]',
    );
  });

  it('finds UTF-16 text under a name with a line break, which the log cannot spell', async () => {
    const disk = await diskWorkspace({ 'a\nb': iconv.encode('needle', 'utf16le', { addBOM: true }), c: 'hay' });
    expect(await search(disk, { query: 'needle' }, program)).toBe('a\nb:1: needle');
  });

  it('keeps the order over several batches, and is given no folder that is hidden or ignored', async () => {
    const folders = Array.from({ length: 300 }, (_, number) => `${'f'.repeat(200)}${number}`);
    const files = folders.flatMap((folder, number) => [
      [`${folder}/a`, number % 7 ? 'hay' : 'needle'],
      [`${folder}/b`, number % 50 ? 'hay' : '\0'],
    ]);
    const disk = await diskWorkspace({
      ...Object.fromEntries(files),
      '.outriggerignore': `${folders[7]}\n`,
      '.gitignore': `${folders[14]}\n`,
    });
    const sieve = ripgrepSieve(program);
    const [sifts, reads] = [vi.spyOn(sieve, 'sift'), vi.spyOn(disk.workspace, 'read')];
    const context = toolContext();
    const { content } = await (
      await searchText(disk.workspace, sieve).prepare({ query: 'needle' }, context)
    ).run(context);
    expect(reads.mock.calls.length).toBeLessThan(60);
    expect(content).toBe(await search(disk, { query: 'needle' }));
    expect(sifts.mock.calls.length).toBeGreaterThan(2);
    const given = sifts.mock.calls.flatMap(([batch]) => batch.map(({ uri }) => uri));
    expect(folders.filter((folder) => !given.includes(disk.uriOf(folder)))).toEqual([folders[7], folders[14]]);
  });

  it('takes nothing from a configuration file', async () => {
    const disk = await diskWorkspace({ '.ripgreprc': '--invert-match', a: 'needle', b: 'hay' });
    vi.stubEnv('RIPGREP_CONFIG_PATH', disk.pathOf('.ripgreprc'));
    const reads = vi.spyOn(disk.workspace, 'read');
    expect(await search(disk, { query: 'needle' }, program).finally(vi.unstubAllEnvs)).toBe('a:1: needle');
    expect(reads.mock.calls).toEqual([[disk.uriOf('a')]]);
  });
});

it('reads every file when ripgrep does not start', async () => {
  const disk = await diskWorkspace({ a: 'needle', b: 'hay' });
  expect(await search(disk, { query: 'needle' }, disk.pathOf('missing'))).toBe('a:1: needle');
});

it.each([300, 1000])('stops within a cap of %i tokens, notes included', async (cap) => {
  const skipped = [...'abc'].map((name) => [`z${name.repeat(100)}`, '\0']);
  const disk = await diskWorkspace({ a: `needle ${'語'.repeat(20)}\n`.repeat(38), ...Object.fromEntries(skipped) });
  const content = await search(disk, { query: 'needle' }, undefined, cap);
  expect(estimateTokens(content)).toBeLessThanOrEqual(cap);
  expect(content).toContain(`[Truncated: stopped after ${content.match(/^a:\d+:/gm).length} matches.`);
});
