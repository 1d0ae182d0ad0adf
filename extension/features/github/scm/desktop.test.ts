import { expect, test } from 'vitest';
import { wholeProduct } from '../../../testing/whole-product';

test('the setting brings Source Control’s tools on the desktop too', async () => {
  const { features } = await wholeProduct({ isDesktop: true, settings: { 'experimental.webGit.enabled': true } });
  const names = (await features.tools()).map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(['scm/prepare_commit_message', 'scm/commit', 'github/commit_changes']));
});
