import { expect, test } from 'vitest';
import { browserRig, site } from './testing/rig';

// A result must be true of the page as it is now.

test('a second render shows an edit, whatever the cache and the fragment', async () => {
  let version = 1;
  // As a plain file server answers, which lets a browser guess that the file stays fresh.
  const headers = { 'content-type': 'text/javascript', 'last-modified': 'Mon, 01 Jan 2001 00:00:00 GMT' };
  const { render } = await browserRig({
    '/': '<script src="/app.js"></script>',
    '/app.js': (response) => response.writeHead(200, headers).end(`document.write('Version ${version++}')`),
  });
  for (const [position, path] of ['/', '/', '/#/cart', '/#/cart'].entries()) {
    expect((await render(path)).content).toContain(`Version ${position + 1}`);
  }
});

test('text counts as observed only if a reader could see all of it', async () => {
  const { render, call, prepare } = await browserRig({
    '/': `<p>Saved <span hidden>successfully</span></p><div style="opacity: 0"><p>Toast</p></div>
      <p style="text-transform: uppercase">Total: <b>"4"</b></p><input type="button" value="Send">
      <svg><text y="20">Ax<tspan>is</tspan></text></svg><p style="opacity: 0">Twice</p><p>Twice</p>`,
  });
  await render();
  for (const waitForText of ['Saved successfully', 'Toast']) {
    expect((await call({ action: 'inspect', waitForText, waitMs: 300 })).summary).toContain('was not visible');
  }
  for (const waitForText of ['Saved', 'Total: "4"', 'Send', 'Axis', 'Twice']) {
    expect((await call({ action: 'inspect', waitForText })).content).toContain('observedText');
  }
  expect(() => prepare({ action: 'inspect', waitForText: ' ' })).toThrow('waitForText');
});

test('a click waits for the requests that it sets off, and names those that stay open', async () => {
  const { render, call } = await browserRig({
    '/': `<button id="save" onclick="fetch('/save')">Save</button><button id="hang" onclick="fetch('/hang')">Hang</button>`,
    '/save': (response) => setTimeout(() => response.writeHead(500).end(), 800),
    '/hang': () => {},
  });
  await render();
  expect((await call({ action: 'click', target: '#save' })).summary).toBe('1 HTTP error');
  const { content } = await call({ action: 'click', target: '#hang' });
  expect(content).toMatch(/1 unanswered request:\n- GET \S+\/hang/);
  expect((await call({ action: 'inspect' })).summary).toBeUndefined();
});

test('the error page of the browser is not given as the page', async () => {
  const { render, call, servedPorts } = await browserRig({ '/': 'Hello' });
  const gone = await site();
  gone.server.close();
  servedPorts.add(gone.port);
  const { content, outcome } = await call({ action: 'render', url: gone.url });
  expect(outcome).toBe('failed');
  expect(content).toContain(`nothing is listening on port ${gone.port}`);
  expect(content).not.toMatch(/chrome-error|SOCKS|Snapshot/);
  expect(await call({ action: 'screenshot' })).toMatchObject({ outcome: 'failed' });
  expect((await render()).content).toContain('Hello');
});
