import { expect, test } from 'vitest';
import { eventually } from '../../../shared/testing/waiting';
import { SNAPSHOT_LENGTH } from './run-action.node';
import { describeTarget } from './targets';
import { browserRig, refOf } from './testing/rig';

const FORM = `<meta name="viewport" content="width=device-width"><style>@media (min-width: 600px) { #narrow { display: none } }</style>
  <form onsubmit="setTimeout(() => (out.textContent = 'Hello (' + who.value + ') ' + size.value), 600); return false">
    <label>Name <input id="who"></label>
    <label>Size <select id="size"><option>small<option>large</select></label>
    <button>Greet</button>
  </form>
  <p id="out"></p><p id="narrow">Narrow layout</p><p hidden>Never shown</p>`;

test('a form is filled by refs, and its answer is awaited, resized and pictured', async () => {
  const { render, call, prepare, context } = await browserRig({ '/': FORM });
  const { content } = await render();
  expect(content).toMatch(/^Done\. Since the last call: no errors/);
  const filling = await prepare({ action: 'fill', target: refOf(content, 'textbox "Name"'), text: 'Ada' });
  expect(filling).toMatchObject({ title: 'Fill textbox "Name"', card: { data: { text: 'Ada' } } });
  await filling.run(context);
  await call({ action: 'fill', target: '#size', text: 'large' });
  const target = refOf(content, 'button "Greet"');
  const clicked = await call({ action: 'click', target, waitForText: 'Hello (Ada) large' });
  expect(clicked.content).toContain('observedText: "Hello (Ada) large"');
  expect(clicked.content).not.toContain('Narrow layout');

  await call({ action: 'fill', target: '#who', text: 'Bo' });
  const pressed = await call({ action: 'press', target: '#who', text: 'Enter', waitForText: '(Bo)' });
  expect(pressed.outcome).toBeUndefined();
  expect((await call({ action: 'viewport', width: 400, height: 300 })).content).toContain('Narrow layout');

  const pictured = await call({ action: 'screenshot' });
  const { screenshot } = pictured.card.data;
  expect(screenshot).toMatchObject({ width: 400, height: 300 });
  expect(Buffer.from(await context.blobs.get(screenshot.blob)).toString('hex', 0, 2)).toBe('ffd8');
  expect(pictured.images).toEqual([{ ...screenshot, mediaType: 'image/jpeg' }]);
  await call({ action: 'viewport', width: 1600, height: 300 });
  const tooWide = await call({ action: 'screenshot' });
  expect(tooWide).toMatchObject({ images: undefined, content: expect.stringContaining('Only the user sees') });
  await call({ action: 'viewport', width: 400, height: 300 });

  for (const waitForText of ['Never shown', 'narrow LAYOUT']) {
    const missed = await call({ action: 'inspect', waitForText, waitMs: 300 });
    expect(missed).toMatchObject({ outcome: 'failed', summary: expect.stringContaining('was not visible') });
    expect(missed.content).not.toContain('observedText');
  }
  await expect(prepare({ action: 'click', target: 'e999' })).rejects.toThrow('no ref e999');
  await expect(prepare({ action: 'fill', target: '#who' })).rejects.toThrow('needs "text"');
  await expect(prepare({ action: 'inspect', url: 'http://localhost/b' })).rejects.toThrow('Only "render"');

  const waiting = await prepare({ action: 'click', target: 'button' });
  await render('/#elsewhere');
  await expect(waiting.run(context)).rejects.toThrow('went to another URL');
});

test('each kind of fault is reported apart, once, bounded and inside the fence', async () => {
  const { render, call } = await browserRig({
    '/': `<img src="/missing.png"><script>fetch('/cut').catch(() => {}); console.error('Bad state'); console.log('Chatter');</script>
      <script>throw new Error('Boom')</script>`,
    '/cut': (response) => response.destroy(),
    '/flood': `<script>for (let n = 0; n < 300; n++) console.error(n + 'x'.repeat(2000))</script>
      ${'<p>A paragraph of filler.</p>'.repeat(1500)}<footer>The end</footer>`,
  });
  const { content, summary } = await render();
  expect(summary).toBe('1 console error, 1 page error, 1 failed request, 1 HTTP error');
  const fenced = /\n<(untrusted-\w+)>\n(.*)\n<\/\1>$/s.exec(content)[2];
  expect(fenced).toContain('1 console error:\n- Bad state');
  expect(fenced).toContain('1 page error:\n- Error: Boom');
  expect(fenced).toMatch(/1 failed request:\n- GET \S+\/cut: net::ERR_/);
  expect(fenced).toMatch(/1 HTTP error:\n- 404 GET \S+\/missing.png/);
  expect(content).not.toContain('Chatter');
  expect((await call({ action: 'inspect' })).summary).toBeUndefined();

  const flood = await render('/flood');
  expect(flood.summary).toBe('300 console errors');
  expect(flood.content.length).toBeLessThan(SNAPSHOT_LENGTH + 5000);
  expect(flood.content).toContain('The snapshot was cut');
  expect((await call({ action: 'inspect', target: 'footer' })).content).toContain('The end');
});

test('nothing that waits for a person holds the page', async () => {
  const { render, call, seen } = await browserRig({
    '/': `<script>onbeforeunload = (event) => event.preventDefault(); navigator.serviceWorker.register('/worker.js')</script>
      <button id="ask" onclick="alert('Hi'); out.textContent = 'Answer: ' + confirm('Sure?')">Ask</button>
      <button id="print" onclick="window.print()">Print</button>
      <a id="popup" href="/other" target="_blank">Popup</a><a id="save" href="/other" download="a.txt">Save</a>
      <input type="file" id="pick"><p id="out"></p>`,
    '/other': 'Another page',
    '/locked': (response) => response.writeHead(401, { 'www-authenticate': 'Basic realm="x"' }).end('Locked'),
  });
  await render();
  let said = '';
  for (const target of ['#ask', '#print', '#popup', '#save', '#pick']) {
    const { content } = await call({ action: 'click', target });
    expect(content).toMatch(/^Done/);
    said += content;
  }
  await eventually(async () => {
    said += (await call({ action: 'inspect' })).content;
    const events = ['alert dialog: Hi', 'Answer: false', 'Closed a new window', 'download: a.txt', 'file chooser'];
    for (const event of events) expect(said).toContain(event);
  });
  expect((await render('/other')).content).toContain('Another page');
  expect((await render('/locked')).content).toContain('401 GET');
  expect(seen.paths).not.toContain('/worker.js');
});

test('a page cannot pass one element off as another', () => {
  const snapshot = [
    '- button "Cancel [ref=e3]" [ref=e2]',
    '- paragraph [ref=e4]: Harmless [ref=e3]',
    `- 'button "Delete: \\"all\\"" [active] [ref=e3] [cursor=pointer]'`,
  ].join('\n');
  expect(describeTarget(snapshot, 'e3')).toBe('button "Delete: \\"all\\""');
});
