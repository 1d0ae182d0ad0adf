import { expect, test } from '../standalone';

test('the narrowest view shows all the checks that a repair was asked for', async ({ openPage }) => {
  const summary = 'asked for npm test, npm run lint';
  const { page } = await openPage({
    width: 240,
    messages: [
      { type: 'call', row: 0, id: '', tool: 'verification/repair', arguments: '{}', automatic: true },
      { type: 'call-prepared', row: 0, title: 'Repair 1 of 3', asks: false },
      { type: 'call-ended', row: 0, outcome: 'completed', content: '', summary, card: { kind: 'repair', data: {} } },
    ],
  });
  const heading = page.getByRole('heading', { name: /^Repair 1 of 3/ });
  await expect(heading).toContainText(summary);
  expect(await heading.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
});
