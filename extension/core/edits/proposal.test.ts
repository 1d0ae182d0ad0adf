import { expect, it } from 'vitest';
import { diskWorkspace } from '../workspace/testing/disk-workspace';
import { toolContext } from '../workspace/testing/tool-context';
import { describeChange } from './proposal';
import { proposeChanges } from './propose';
import { changesFor, editsOn } from './testing/edits';

it('compares what people read of a format, and keeps its real text for both sides', async () => {
  const { workspace } = await diskWorkspace({ f: '"a"' });
  const [change] = await changesFor(workspace, { f: '"b"' });
  const shown = await describeChange(workspace, { ...change, isIndivisible: true, readable: JSON.parse });
  expect(shown).toMatchObject({ before: '"a"', after: '"b"', hunks: [{ lines: ['-a', '+b'] }] });
});

it('tells an observer the chat’s scope, and passes its remark on', async () => {
  const { workspace, uriOf } = await diskWorkspace({ f: 'a' });
  const { edits } = editsOn(workspace);
  const context = { ...toolContext(), scope: { kind: 'file', uri: uriOf('f'), path: 'f' } };
  edits.observers.add(
    async (_, { scope }) =>
      async () =>
        `Limited to ${scope.path}.`,
  );
  const prepared = await proposeChanges(edits, await changesFor(workspace, { f: 'b' }), context);
  expect((await prepared.run(context)).content).toContain('\nLimited to f.');
});
