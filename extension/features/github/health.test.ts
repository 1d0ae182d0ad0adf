import { expect, onTestFinished, test } from 'vitest';
import { startGitHub } from '../../../e2e/servers/github';
import { gitHubChecks } from './health';
import { githubRig } from './testing/rig';

const examine = ({ parts }) => gitHubChecks(parts)[0]!.run(new AbortController().signal);

test('GitHub is contacted only with a sign-in, and one that it refuses leads to a new one', async () => {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const rig = await githubRig({ apiUrl: github.apiUrl });
  expect(await examine(rig)).toMatchObject({ state: 'inapplicable', action: { label: 'Sign in' } });
  expect(github.requests).toEqual([]);

  rig.user.token = github.signIn();
  expect(await examine(rig)).toEqual({
    state: 'passed',
    summary: 'It accepts the sign-in, with 4999 requests left this hour.',
  });
  github.revoke(rig.user.token);
  expect(await examine(rig)).toMatchObject({ state: 'failed', action: { command: 'outrigger.signInToGitHub' } });
});

test('an address that cannot be used leads to its setting', async () => {
  const rig = await githubRig({ apiUrl: 'no address' });
  expect(await examine(rig)).toMatchObject({ state: 'failed', action: { setting: 'outrigger.github.apiUrl' } });
});
