import { expect, it } from 'vitest';
import { diskWorkspace } from '../workspace/testing/disk-workspace';
import { describeChange } from './proposal';
import { changesFor } from './testing/edits';

it('compares what people read of a format, and keeps its real text for both sides', async () => {
  const { workspace } = await diskWorkspace({ f: '"a"' });
  const [change] = await changesFor(workspace, { f: '"b"' });
  const shown = await describeChange(workspace, { ...change, isIndivisible: true, readable: JSON.parse });
  expect(shown).toMatchObject({ before: '"a"', after: '"b"', hunks: [{ lines: ['-a', '+b'] }] });
});
