import { expect, test } from 'vitest';
import { wholeProduct } from '../../testing/whole-product';

test('the GitHub tools stay out of requests until a model looks for them', async () => {
  const { openChat, sent } = await wholeProduct({ host: 'web', settings: { 'experimental.webGit.enabled': true } });
  const wanted = {
    'open a pull request': 'github_create_pull_request',
    'commit my changes': 'github_commit_changes',
    'why did CI fail': 'github_actions_inspect_run',
    'https://github.com/acme/shop/actions/runs/41/job/7': 'github_actions_inspect_run',
    'review PR 12': 'github_review_context',
    'https://github.com/acme/shop/pull/12': 'github_review_context',
  };
  for (const model of ['large', 'embedded']) {
    for (const [query, tool] of Object.entries(wanted)) {
      await (await openChat({ model })).say('Help me', ['tools_search', { query }]);
      expect(sent(-2).tools.filter((name) => /^(github|scm)_/.test(name))).toEqual([]);
      expect.soft(sent().tools, `${model}: ${query}`).toContain(tool);
    }
  }
});

test('by default no tool can commit, and the list of tools says why', async () => {
  const { openChat, features } = await wholeProduct({ host: 'web' });
  expect((await features.tools()).filter(({ specialty }) => specialty === 'github')).toEqual([]);
  const { command } = await openChat();
  expect(await command('tools', 'all')).toContain('outrigger.experimental.webGit.enabled is off (6)');
  await expect(command('tool', 'github/status')).rejects.toThrow(/not available.*webGit\.enabled is off/);
});
