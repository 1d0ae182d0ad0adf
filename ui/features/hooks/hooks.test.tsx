import { fireEvent, screen, within } from '@testing-library/react';
import { expect, it, vi } from 'vitest';
import { openComposer } from '../../testing/composer';
import { host } from '../../testing/host';
import { hooksFeature } from '.';

const TITLE = 'Workspace: .outrigger/hooks.json';
const hook = {
  name: '<b>Tests',
  on: 'toolEnd',
  tools: ['terminal/*', 'workspace/write_file'],
  outcomes: ['failed', 'denied'],
  context: 'Read\u202e it.\nTwice.',
  metadata: { team: 'a' },
  notify: 'Oh.',
  compact: { abovePercent: 50 },
};
const place = { id: 'w', origin: 'Workspace', path: '.outrigger/hooks.json' };
const off = { ...place, state: 'off', digest: 'abc', hooks: [hook], problems: ['Hook 2 is skipped.'] };
const native = { id: 'b', origin: 'Bundle b', path: 'h.json', state: 'off', hooks: [], problems: ['Never run.'] };

async function open(name, given, handlers = {}) {
  const inventory = { components: [], problems: [], ...given };
  await openComposer({ features: [hooksFeature], handlers: { 'hooks/list': () => inventory, ...handlers } });
  host.notify('view/open-dialog', { name });
  return inventory;
}

const buttons = () =>
  [...screen.getByRole('dialog').querySelectorAll('vscode-button, .link-button')].map((each) => each.textContent);

it('/hooks shows all that a component does, as text, and only links to the decisions', async () => {
  await open('hooks', { components: [off, native] });
  const { textContent } = await screen.findByRole('region', { name: TITLE });
  for (const text of [
    '<b>Tests',
    'After a call of terminal/* or workspace/write_file that failed or was denied',
    'ReadU+202E it.Twice.',
    '{"team":"a"}',
    'Oh.',
    '50%',
    'Hook 2 is skipped.',
    'Digest abc',
  ])
    expect(textContent).toContain(text);
  within(screen.getByRole('region', { name: 'Bundle b: h.json' })).getByText('Unavailable');
  expect(buttons()).toEqual(['Turn hooks on or off']);
  fireEvent.click(screen.getByRole('button', { name: 'Turn hooks on or off' }));
  await screen.findByRole('dialog', { name: 'Manage lifecycle hooks' });
});

it('enables by the digest that it shows, and after a refusal shows what is there now', async () => {
  const enable = vi.fn(({ digest }) => {
    inventory.components = [{ ...off, digest: 'new', state: digest === 'new' ? 'on' : 'off' }];
    if (digest !== 'new') throw new Error('These hooks have changed.');
  });
  const inventory = await open('manage-hooks', { components: [off, native] }, { 'hooks/enable': enable });
  fireEvent.click(await screen.findByText('Enable'));
  await screen.findByText('These hooks have changed.');
  screen.getByText('Digest new');
  fireEvent.click(screen.getByText('Enable'));
  await screen.findByText('On');
  expect(enable.mock.calls).toEqual([[{ id: 'w', digest: 'abc' }], [{ id: 'w', digest: 'new' }]]);
  expect(buttons()).toEqual(['Disable']);
});

it('says that trust has lapsed, and offers either decision', async () => {
  await open('manage-hooks', { components: [{ ...off, state: 'lapsed' }, native] });
  await screen.findByText(/changed since you enabled/);
  expect(buttons()).toEqual(['Enable', 'Disable']);
});

it.each([
  ['damaged', ['Start over']],
  ['newer', []],
])('offers no decision while those saved are %s', async (kind, offered) => {
  await open('manage-hooks', { components: [off], decisionsProblem: { kind, message: 'No good.' } });
  await screen.findByText('No good. All hooks are off for now.');
  expect(buttons()).toEqual(offered);
});
