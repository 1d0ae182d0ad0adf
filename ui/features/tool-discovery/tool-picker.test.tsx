import { screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import { messageBox, openComposer } from '../../testing/composer';
import { host } from '../../testing/host';
import { discoveryFeature } from '.';

it('finds a tool by its description, and writes its command without running it', async () => {
  const tools = [
    { name: 'mcp/docs/fetch', description: 'Gets a page.', blanks: '{}' },
    { name: 'mcp/docs/search', description: 'Looks through the manual.', blanks: '{"query": ""}' },
  ];
  const handlers = { 'tools/runnable': () => tools };
  const { user, command } = await openComposer({ features: [discoveryFeature], handlers });
  host.notify('view/open-dialog', { name: 'run-tool' });
  await screen.findByRole('group', { name: 'mcp/docs' });
  await user.keyboard('manual{Enter}');
  expect(messageBox()).toHaveValue('/tool mcp/docs/search {"query": ""}');
  expect(command).not.toHaveBeenCalled();
});
