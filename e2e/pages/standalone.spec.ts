import { expect, test } from '../standalone';

test('a seeded chat goes on, through an approval', async ({ openPage }) => {
  const { page, server, host, messageBox } = await openPage({ messages: 200 });
  await expect(page.getByRole('article').last()).toHaveAttribute('aria-posinset', '201');
  server.reply({ calls: [{ name: 'files_write', arguments: { path: 'a.ts' } }] });
  server.reply({ text: 'Written.' });
  await messageBox.fill('Write it');
  await messageBox.press('Enter');
  await page.getByRole('button', { name: /^Allow/ }).click();
  await expect(page.getByRole('article').last()).toContainText('Written.');
  expect(host.written).toEqual(['a.ts']);
});
