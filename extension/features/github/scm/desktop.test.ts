import { expect, test } from 'vitest';
import { wholeProduct } from '../../../testing/whole-product';

test.for([
  [false, 6],
  [true, 4],
])('Source Control’s tools are only for a browser (desktop: %s)', async ([isDesktop, count]) => {
  const { features } = await wholeProduct({ isDesktop, settings: { 'experimental.webGit.enabled': true } });
  const names = (await features.tools()).filter(({ specialty }) => specialty === 'github').map(({ name }) => name);
  expect(names).toHaveLength(count);
  expect(names.filter((name) => name.startsWith('github/'))).toHaveLength(4);
});
