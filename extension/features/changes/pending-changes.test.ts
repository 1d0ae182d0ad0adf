import { applyPatch } from 'diff';
import { expect, it } from 'vitest';
import { change } from '../../core/edits/testing/edits';
import { toolContext } from '../../core/workspace/testing/tool-context';
import { changesRig } from './testing/rig';

async function setUp(...files: Parameters<typeof changesRig>) {
  const window = await changesRig(...files);
  const { feature, edits, chatId } = window;
  return {
    ...window,
    make: (wanted) => change(edits, wanted, { chatId }),
    async report(input = {}, scope = undefined) {
      const context = { ...toolContext(), chatId, scope };
      return (await (await feature.tools[0].prepare(input, context)).run(context)).content;
    },
  };
}

it('gives a net diff up to the unsaved text, and names what has none', async () => {
  const { make, report, disk, others } = await setUp({
    a: '1\n2\n3\n',
    gone: 'G\n',
    image: Uint8Array.of(0, 1),
    same: 's',
  });
  expect(await report()).toContain('This chat has no changes.');
  await make({ a: '1\nb\n3\n', new: 'N\n', gone: null, image: null, same: 't' });
  await make({ a: '1\nB\n3\n', same: 's' });
  disk.type('a', '1\nB\n3\n4\n');
  others.unsaved.push(disk.uriOf('a'), disk.uriOf('typed'), 'untitled:Untitled-1');
  others.watched.push(disk.uriOf('new'), disk.uriOf('built'));

  const [coverage, own, unsaved, watched, diff] = (await report()).split('\n\n');
  expect(coverage).toContain('not Git status');
  expect(own.split('\n').slice(1)).toEqual([
    'modified a (+2 -1, unsaved)',
    'created new (+1 -0)',
    'deleted gone (+0 -1)',
    'deleted image (binary)',
  ]);
  expect([unsaved, watched].map((section) => section.split('\n').slice(1))).toEqual([['typed'], ['built']]);
  expect(diff).toContain('--- /dev/null\n+++ new\n@@ -0,0 +1,1 @@\n+N');
  expect(applyPatch('1\n2\n3\n', (await report({ path: 'a' })).split('\n\n').at(-1))).toBe('1\nB\n3\n4\n');
});

it('shows nothing hidden or out of scope, and no secret’s content', async () => {
  const key = '-----BEGIN PRIVATE KEY-----\nhunter2';
  const { make, report, disk, others } = await setUp({ 'was-key': key });
  await make({ a: 'shown', 'private/plan': 'P', '.env': 'TOKEN=hunter2', 'is-key': key, 'was-key': 'blank' });
  await disk.put('.outriggerignore', 'private/');
  others.unsaved.push(disk.uriOf('private/typed'));
  others.watched.push(disk.uriOf('private/built'), disk.uriOf('other'));

  expect(await report()).not.toMatch(/private|hunter2/);
  expect(await report()).toContain('created .env (may hold secrets, so not shown)');
  expect(await report({ path: '.env' })).not.toContain('hunter2');
  await expect(report({ path: 'private/plan' })).rejects.toThrow('hidden');
  await expect(report({ path: '../outside' })).rejects.toThrow('outside the workspace');
  const scoped = await report({}, { kind: 'file', uri: disk.uriOf('a'), path: 'a' });
  expect(scoped).toContain('+shown');
  expect(scoped).not.toMatch(/\.env|-key|\nother/);
});

it('stays within its bounds, and says where it cut', async () => {
  const { make, report } = await setUp();
  const many = Array.from({ length: 205 }, (_, index) => [`many/${index}`, `${'x'.repeat(600)}\n`]);
  await make({ large: 'line\n'.repeat(20_000), ...Object.fromEntries(many) });
  const all = await report();
  expect(all.length).toBeLessThan(60_000);
  for (const cut of [' at 200 files', ' diff of large', ' line]', ': the diffs of the last'])
    expect(all).toContain(`[Truncated${cut}`);
  expect(await report({ path: 'many/204' })).toContain('created many/204');
});
