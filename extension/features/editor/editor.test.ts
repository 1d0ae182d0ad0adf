import { expect, it } from 'vitest';
import { diskWorkspace } from '../../core/workspace/testing/disk-workspace';
import { findFile } from './find-file';
import { isLikelySecret } from '../../core/workspace/secrets';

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
