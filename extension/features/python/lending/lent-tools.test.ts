import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, it, vi } from 'vitest';
import * as z from 'zod';
import manifest from '../../../../package.json';
import { lendingRig } from '../testing/lending-rig';
import { asMarkdown } from './confirmation';
import { LentTools } from './lent-tools';

const { signal } = new AbortController();

async function rig(files = {}) {
  const { operations, put } = await lendingRig(files);
  const confirm = vi.fn(async (_proposal) => false);
  return { operations, put, confirm, tools: new LentTools(operations, confirm) };
}

it('the manifest declares each operation as it is', async () => {
  const { operations } = await rig();
  const declared = Object.values(operations).map(({ name, description, schema }) => ({
    name: `python_${name}`,
    modelDescription: description,
    inputSchema: { ...z.toJSONSchema(schema), $schema: undefined },
  }));
  expect(
    manifest.contributes.languageModelTools.map(({ name, modelDescription, inputSchema }) => ({
      name,
      modelDescription,
      inputSchema,
    })),
  ).toEqual(declared);
});

it('a confirmation shows code and names as text, and says when it is cut', async () => {
  const name = '![a](b) ```.csv';
  const { tools } = await rig({ [name]: '' });
  const code = 'text = """\n```\n<!-- hidden -->\n`````\n"""';
  const blocksOf = async (input) =>
    unified()
      .use(remarkParse)
      .parse(asMarkdown(await tools.prepare('run_code', input))).children;
  expect(await blocksOf({ code, files: [name] })).toMatchObject([
    { type: 'code', value: expect.stringContaining(`Reads ${name}`) },
    { type: 'code', value: code },
  ]);
  expect((await blocksOf({ code: '#'.repeat(30_000) }))[0].value).toContain('first 20000 of the code’s 30000');
  expect(await tools.prepare('environment', {})).toBeUndefined();
});

it('runs what was confirmed, and asks by itself when that is in doubt', async () => {
  const { tools, put, confirm } = await rig({ 'a.py': 'print(1)', '.env': 'KEY=1' });
  const script = { path: 'a.py' };
  const edit = (code) => put('a.py', code);
  await tools.prepare('run_file', script);
  await edit('print(2)');
  expect((await tools.invoke('run_file', script, signal)).result.stdout).toBe('1\n');
  expect((await tools.invoke('environment', undefined, signal)).report).toContain('running');
  expect(confirm).not.toHaveBeenCalled();

  // A confirmation counts once.
  await expect(tools.invoke('run_file', script, signal)).rejects.toThrow('declined');

  const secret = { code: 'print(1)', files: ['.env'] };
  await tools.prepare('run_code', secret);
  await expect(tools.invoke('run_code', secret, signal)).rejects.toThrow('declined');

  await tools.prepare('run_file', script);
  await edit('print(3)');
  await tools.prepare('run_file', script);
  confirm.mockClear().mockResolvedValue(true);
  expect((await tools.invoke('run_file', script, signal)).result.stdout).toBe('3\n');
  expect(confirm.mock.calls).toMatchObject([[{ code: 'print(3)' }]]);
});
