import type { Virtual } from '@guidepup/virtual-screen-reader';
import type { JSHandle, Page } from '@playwright/test';
import type { NewEvent } from '../../shared/events';
import { expect, test } from '../standalone';

const MESSAGES = 1000;

function* questionsAndAnswers(): Generator<NewEvent> {
  for (let row = 0; row < MESSAGES; row += 2) {
    yield { type: 'user', row, text: `Question ${row + 1}`, attachments: [] };
    yield { type: 'turn-started' };
    yield { type: 'reply-text', row: row + 1, channel: 'answer', text: `Answer ${row + 2}` };
    yield { type: 'reply-ended', row: row + 1, outcome: 'complete' };
    yield { type: 'turn-ended' };
  }
}

/** Runs a virtual screen reader in the page. The keys are the browser's own, and the reader follows the focus. */
async function startScreenReader(page: Page) {
  const path = require.resolve('@guidepup/virtual-screen-reader/browser.js');
  await page.route('**/screen-reader.js', (route) => route.fulfill({ path }), { times: 1 });
  const reader: JSHandle<Virtual> = await page.evaluateHandle(`import('/screen-reader.js').then((all) => all.virtual)`);
  await reader.evaluate((virtual) => virtual.start({ container: document.body }));
  const announcements: string[] = [];

  /** Waits for speech, and returns all that was said since the last time. */
  async function listen(): Promise<string[]> {
    const phrases = await reader.evaluate(async (virtual) => {
      for (;;) {
        const log = await virtual.spokenPhraseLog();
        if (log.length > 0) return log.splice(0);
        await new Promise((resolve) => setTimeout(resolve));
      }
    });
    announcements.push(...phrases.filter((phrase) => /^(polite|assertive):/.test(phrase)));
    return phrases;
  }

  await listen();
  return { announcements, listen, press: (key: string) => page.keyboard.press(key).then(listen) };
}

test('a screen reader reads 1,000 messages in order, then sends and approves by keyboard', async ({ openPage }) => {
  const { page, server, host, messageBox } = await openPage({ messages: [...questionsAndAnswers()], height: 300 });
  await expect(page.getByRole('article').last()).toContainText(`Answer ${MESSAGES}`);
  await host.runCommand('outrigger.openChat');
  await expect(messageBox).toBeFocused();
  const { press, listen, announcements } = await startScreenReader(page);

  const spoken = (position: number) => {
    const message = position % 2 === 1 ? `You, Question ${position}` : `Outrigger, Answer ${position}`;
    return `article, ${message}, not busy, position ${position}, set size ${MESSAGES}`;
  };

  await test.step('each message is spoken once, with its true position', async () => {
    expect(await press('Shift+Tab')).toEqual([spoken(MESSAGES)]);
    const heard = await press('Control+Home');
    for (let count = 1; count < MESSAGES; count++) heard.push(...(await press('PageDown')));
    expect(heard).toEqual(Array.from({ length: MESSAGES }, (_, index) => spoken(index + 1)));
    expect(await page.getByRole('article').count()).toBeLessThan(50);
  });

  await test.step('Tab leads past the message’s actions to the box', async () => {
    for (const name of ['Copy message', 'Regenerate', 'Fork']) {
      expect(await press('Tab')).toEqual([expect.stringContaining(`button, ${name}`)]);
    }
    expect(await press('Tab')).toEqual([expect.stringContaining('textbox, Message')]);
  });

  const approval = 'polite: Approval needed: Write a.ts. To reach it, press Shift+Tab in the message box.';
  const reply = 'polite: Reply: I wrote a.ts. Code block. That is all.';
  server.reply({ text: 'Writing it now.', calls: [{ name: 'files_write', arguments: { path: 'a.ts' } }] });
  const ending = server.reply({ text: 'I **wrote** `a.ts`.\n\n```ts\nlet a;\n```\n\nThat is all.', holdAfter: 'let' });

  await test.step('the approval is announced, takes no focus, and is where the announcement says', async () => {
    await page.keyboard.type('Write it');
    expect(await press('Enter')).toEqual([approval]);
    await expect(messageBox).toBeFocused();
    expect(await press('Shift+Tab')).toEqual([expect.stringContaining('article, Tool: Write a.ts')]);
    expect(await press('Tab')).toEqual([expect.stringContaining('button, Allow once')]);
    expect(await press('Enter')).toEqual([expect.stringContaining('article, Tool: Write a.ts')]);
  });

  await test.step('the reply is announced at its end, and not while it streams', async () => {
    await expect(page.getByRole('article').last()).toContainText('let');
    ending.release();
    expect(await listen()).toEqual([reply]);
    await expect(page.getByRole('button', { name: 'Send', exact: true })).toBeVisible();
    expect(await press('PageDown')).toEqual([expect.stringContaining('article, Outrigger, I wrote a.ts')]);
  });

  expect(announcements).toEqual([approval, reply]);
  expect(host.written).toEqual(['a.ts']);
});
