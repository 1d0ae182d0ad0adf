import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { vsixPath } from '../../scripts/lib/paths.mjs';
import { bytesAtActivation, bytesBeforeMessageBox, composerScripts } from '../bench/support/bundle-sizes';
import { expect, test } from '../bench/support/fixtures';
import { pace } from '../bench/support/model';
import { ask, countBytes, replyThrough } from '../bench/support/streaming';
import { answer, END_MARK } from '../bench/workload/workload';
import { UI_FOLDER } from '../standalone';

test('an answer in a long chat costs few bytes and few mounted rows', async ({ withChat, model }) => {
  await withChat(2000, async (chat) => {
    await chat.page.goto(chat.site.url);
    await expect(chat.page.getByRole('article').last()).toBeVisible();
    const { posted, stored } = await countBytes(chat, async () => {
      const send = replyThrough(await ask(chat, model));
      await pace(answer(), (piece, left) => send(piece, left === 0));
    });
    await expect(chat.page.getByText(END_MARK, { exact: true }).first()).toBeInViewport();
    for (const bytes of [posted, stored]) {
      expect(bytes).toBeGreaterThan(answer().length);
      expect(bytes).toBeLessThanOrEqual(4 * answer().length);
    }
    expect(await chat.page.getByRole('article').count()).toBeLessThan(20);
  });
});

// With one anywhere in the page, Chromium restyles every row whenever a row comes or goes.
test('no selector matches a sibling of any kind', () => {
  const styles = readFileSync(join(UI_FOLDER, 'styles.css'), 'utf8');
  expect(styles.match(/[^{}]*[+~] ?[*:][^{};]*(?={)/g)).toBeNull();
});

test('the message box works on at most 120 KB of gzipped JavaScript', async ({ withChat, model }) => {
  expect(bytesBeforeMessageBox()).toBeLessThanOrEqual(120_000);
  const scripts = composerScripts();
  await withChat(0, async (chat) => {
    const isOther = ({ pathname }: URL) =>
      /^\/ui\/.*\.js$/.test(pathname) && !scripts.includes(join(UI_FOLDER, pathname.slice('/ui/'.length)));
    // These never arrive.
    await chat.page.route(isOther, () => {});
    await chat.page.goto(chat.site.url, { waitUntil: 'commit' });
    expect(String((await ask(chat, model)).body)).toContain('Explain the cache.');
  });
});

test('the Node host starts on at most 300 KB of JavaScript', () => {
  expect(bytesAtActivation()).toBeLessThanOrEqual(300_000);
});

test('the VSIX is at most 25 MB, and holds the notices, what its manifest names and nothing stray', () => {
  const vsix = readFileSync(vsixPath);
  expect(vsix.length).toBeLessThanOrEqual(25_000_000);
  const files = unzipSync(vsix);
  const paths = Object.keys(files).flatMap((name) => /^extension\/(.+)/.exec(name)?.[1] ?? []);
  const textOf = (path: string) => strFromU8(files[`extension/${path}`]!);

  expect(textOf('dist/ThirdPartyNotices.txt')).toMatch(/^react /m);
  const named = [...textOf('package.json').matchAll(/"(?:\.\/)?((?:dist|media|skills)\/[^" ]+)"/g)];
  expect(named.map(([, path]) => path)).toContain('media/icon.png');
  expect(named.map(([, path]) => path).filter((path) => !paths.includes(path!))).toEqual([]);

  const belongs = /^(package\.json|readme\.md|LICENSE\.txt|api\/outrigger\.d\.ts|(media|skills)\/.+|dist\/.+)$/;
  const isStray = /\.(map|log|vsix|tsx?)$|\.test\.|(^|\/)(\.|node_modules)/;
  expect(paths.filter((path) => !belongs.test(path) || (path.startsWith('dist/') && isStray.test(path)))).toEqual([]);
});
