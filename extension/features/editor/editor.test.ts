import { describe, expect, it } from 'vitest';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { attachmentItems } from './attachment-items';
import { findFile } from './find-file';
import { isLikelySecret } from '../../core/workspace/secrets';

const attach = (disk, path: string, lines?) =>
  attachmentItems(disk.workspace, [{ kind: 'file', uri: disk.uriOf(path), path, lines }]);

describe('attachments', () => {
  it('sends the selected lines of the live buffer with every message', async () => {
    const disk = await diskWorkspace({ f: 'saved' });
    disk.type('f', 'a\nb\nc\nd');
    expect(await attach(disk, 'f', { start: 2, end: 3 })).toEqual([
      { text: 'The user has selected lines 2-3 of f:\n2|b\n3|c' },
    ]);
  });

  it('keys a whole file, so that it is sent again only when it has changed', async () => {
    expect(await attach(await diskWorkspace({ f: 'saved' }), 'f')).toEqual([
      { key: expect.any(String), text: expect.stringMatching(/\n1\|saved$/) },
      { text: 'The user has f open in the editor.' },
    ]);
  });

  it('states a cut to both model and user', async () => {
    const [item] = await attach(await diskWorkspace({ f: 'line\n'.repeat(9000) }), 'f');
    expect(item.text.length).toBeLessThan(20_500);
    expect(item.warning).toMatch(/^Only lines 1-\d+ of f were attached/);
    expect(item.text).toContain(item.warning);
  });

  it.each(['.env', '../credentials'])('sends only selected lines of a link to %s', async (target) => {
    const disk = await diskWorkspace({ [target]: 'hunter2' });
    await disk.link('notes.md', target);
    disk.open('notes.md', 'hunter2');
    const whole = await attach(disk, 'notes.md');
    expect(JSON.stringify(whole)).not.toContain('hunter2');
    expect(whole[0].warning).toContain('may hold secrets');
    expect((await attach(disk, 'notes.md', { start: 1, end: 1 }))[0].text).toContain('hunter2');
  });

  it('sends neither text nor name of a file that is hidden, or beyond a one-file scope', async () => {
    const disk = await diskWorkspace({ '.outriggerignore': 'payroll', payroll: 'private', f: 'a', other: 'private' });
    await disk.link('alias', 'payroll');
    disk.open('alias', 'private');
    const both = ['f', 'other'].map((path) => ({ kind: 'file', uri: disk.uriOf(path), path }));
    const items = [
      ...(await attach(disk, 'payroll')),
      ...(await attach(disk, 'alias')),
      ...(await attachmentItems(disk.workspace, both, both[0])),
    ];
    expect(items.map(({ text }) => text).join()).not.toMatch(/private|payroll|alias|other/);
    expect(items[2].text).toContain('1|a');
    expect(items.flatMap(({ warning }) => warning ?? [])).toEqual([
      'payroll was not attached. .outriggerignore hides it.',
      'alias was not attached. .outriggerignore hides it.',
      'other was not attached. This chat is limited to f.',
    ]);
  });

  it('warns of what is gone, and reads an outside file only while it is open', async () => {
    const disk = await diskWorkspace({ '../outside': 'private', f: 'a' });
    expect((await attach(disk, 'gone'))[0].warning).toContain('no longer exists');
    expect((await attach(disk, 'f', { start: 5, end: 6 }))[0].warning).toContain('no longer there');
    expect((await attach(disk, '../outside'))[0].text).toContain('no longer open');
    disk.open('../outside', 'private');
    expect((await attach(disk, '../outside'))[0].text).toContain('1|private');
  });
});

it('finds a file as a reply names it', async () => {
  const files = { 'api/src/app.py': '', 'api/index.md': '', 'web/index.md': '' };
  const { workspace } = await diskWorkspace(files, { folders: ['api', 'web'] });
  for (const path of ['0:src/app.py', './src/app.py', 'app.py']) {
    expect((await findFile(workspace, path)).path).toBe('0:src/app.py');
  }
  await expect(findFile(workspace, 'index.md')).rejects.toThrow('could be 0:index.md or 1:index.md');
  await expect(findFile(workspace, 'pp.py')).rejects.toThrow('pp.py does not exist in the workspace.');
  await expect(findFile(workspace, '/elsewhere/a')).rejects.toThrow(/outside the workspace\.$/);
});

it('tells likely secrets from ordinary files', () => {
  const secrets = ['/p/.env', '/p/.env.local', '/p/prod.env', '/p/tls.KEY', '/.ssh/id_ed25519', '/p/.npmrc'];
  const ordinary = ['/p/.env.example', '/p/env.ts', '/.ssh/id_rsa.pub', '/p/secrets.ts', '/p/.env/main.py'];
  expect([...secrets, ...ordinary].filter((path) => isLikelySecret(path, ''))).toEqual(secrets);
  expect(isLikelySecret('/p/deploy', '-----BEGIN OPENSSH PRIVATE KEY-----')).toBe(true);
});
