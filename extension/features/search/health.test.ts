import { expect, it } from 'vitest';
import { findingsOf } from '../../testing/health';
import { indexChecks } from './health';
import { indexOn } from './testing/rig';

it('reports an index that is not begun, one that is whole, and one that a limit cut short', async () => {
  const { index, limits } = await indexOn({ 'a.ts': 'let a;', 'b.ts': 'let b;' });
  const check = async () => (await findingsOf(indexChecks(index, () => {})))['Search index'];
  expect(await check()).toMatchObject({ state: 'inapplicable' });
  await index.rebuild();
  expect(await check()).toMatchObject({ state: 'passed', summary: 'It holds 2 files (1 KB), and is up to date.' });
  limits.maxFiles = 1;
  await index.rebuild({ discards: true });
  expect(await check()).toMatchObject({
    state: 'failed',
    summary: expect.stringContaining('outrigger.index.maxFiles'),
  });
});
