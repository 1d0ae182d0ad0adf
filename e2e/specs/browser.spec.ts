import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { testBrowser } from '../../extension/features/browser/testing/host';
import { runAxe } from '../pages/support/axe';
import { button, enter, expect, expectEnding, feed, settingsFor, test } from './support/chat';

const PAGE = `<!doctype html><body style="background: rgb(0, 96, 160); color: white; font: 48px sans-serif">
  <h1>Counter</h1><button onclick="this.textContent = 'Clicked'; console.error('Too many')">Add one</button>`;

test('the packaged extension drives a browser, and shows its screenshot @webview @extra', async ({
  launch,
  startServer,
}) => {
  const site = createServer((_, response) => response.setHeader('content-type', 'text/html').end(PAGE)).unref();
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const { port } = site.address() as AddressInfo;
  const server = await startServer();
  const settings = { ...settingsFor(server), 'outrigger.browser.executablePath': testBrowser() };
  const vscode = await launch({ files: { 'index.html': PAGE }, settings });
  await vscode.openChat();

  const inputs = [
    { action: 'render', url: `http://localhost:${port}/` },
    { action: 'click', target: 'button', waitForText: 'Clicked' },
    { action: 'screenshot' },
  ];
  server.reply({ calls: inputs.map((input) => ({ name: 'browser_action', arguments: input })) });
  server.reply({ text: 'The counter works.' });
  await enter(vscode, 'Check the page');
  await expect(feed(vscode)).toContainText(`The agent did not start the server on port ${port}.`);
  await button(vscode, 'Allow once').click();
  await expect(feed(vscode)).toContainText('Click button', { timeout: 60_000 });
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'The counter works.');
  await expect(feed(vscode)).toContainText('1 console error');
  expect(JSON.stringify(server.requests.at(-1)!.body.messages)).toMatch(/observedText.*data:image\/jpeg/);

  const picture = vscode.chat.getByRole('img', { name: `Screenshot of http://localhost:${port}/` });
  const blueOfCorner = (canvas: HTMLCanvasElement) => canvas.getContext('2d')!.getImageData(1200, 700, 1, 1).data[2];
  await expect.poll(() => picture.locator('canvas').evaluate(blueOfCorner)).toBeCloseTo(160, -1);
  const fitted = await picture.boundingBox();
  await button(vscode, 'Actual size').press('Enter');
  await expect(picture.locator('canvas')).toHaveCSS('width', '1280px');
  expect((await picture.boundingBox())!.height).toBe(fitted!.height);
  const frame = (await (await picture.elementHandle())!.ownerFrame())!;
  expect(await runAxe(frame)).toEqual([]);
  site.close().closeAllConnections();
});
