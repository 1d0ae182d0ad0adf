import { expect, test } from 'vitest';
import { openPull } from '../../../../e2e/servers/github/pulls';
import { factsOf, reviewRig } from './testing/rig';

const codesOf = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test('an address, a number, the workspace and the branch each decide, without the extension', async () => {
  const rig = await reviewRig();
  const { context, checkouts, github, head, installExtension } = rig;
  const called = await installExtension({ pullRequestInViewport: () => ({}), currentActivePullRequest: () => ({}) });
  openPull(rig.repository, { head: 'feature', fork: 'eve/app' });
  const via = async (input = {}) => {
    const facts = await context({ section: 'files', ...input });
    expect(facts).toMatchObject({ version: 2, status: 'resolved', pullRequest: { number: 1, head } });
    return facts.provenance.target;
  };
  expect(await via()).toBe('branch');
  expect(await via({ number: 1 })).toBe('number');
  checkouts[0].at = { pullRequest: 1 };
  expect(await via()).toBe('workspace');
  expect(codesOf(await context({ number: 9 }))).toEqual(['not-found']);
  checkouts.length = 0;
  expect(await via({ url: `${github.origin}/ada/app/pull/1/files` })).toBe('url');
  expect(await context({ number: 1 })).toMatchObject({
    status: 'unresolved',
    diagnostics: [{ code: 'no-repository' }],
  });
  expect(await rig.call('context', { url: `${github.origin}/ada/app/issues/1` })).toContain('not a pull request’s');
  expect(called).toEqual([]);
});

test('a fork’s branch of the same name, or a second pull request, is a candidate and no guess', async () => {
  const rig = await reviewRig();
  const { context, checkouts, repository, preview, draft } = rig;
  repository.change({ 'b.md': 'B' }, { branch: 'release' });
  openPull(repository, { head: 'feature', base: 'release' });
  expect(await context()).toMatchObject({ status: 'ambiguous', candidateCount: 2 });
  expect(factsOf(await preview()).status).toBe('ambiguous');
  await expect(draft()).rejects.toThrow('none yet');

  checkouts[0].at = { branch: 'fix' };
  expect(await context()).toMatchObject({ status: 'unresolved', diagnostics: [{ code: 'no-match' }] });
  openPull(repository, { head: 'fix', fork: 'eve/app' });
  expect(await context()).toMatchObject({
    status: 'ambiguous',
    candidates: [{ repository: 'ada/app', number: 3, headRepository: 'eve/app' }],
  });

  // In that fork's own workspace it is the branch's pull request.
  rig.github.repository('eve/app').commit({ 'a.md': 'A' });
  rig.github.intercept = (path, { body }) => {
    if (path.endsWith('/repos/eve/app')) body.parent = { name: 'app', owner: { login: 'ada' } };
  };
  checkouts[0].owner = 'eve';
  expect(await context()).toMatchObject({ pullRequest: { repository: 'ada/app', number: 3 } });
});

test('the extension’s identity counts only when it is whole, and then for any repository', async () => {
  const { context, checkouts, github, installExtension } = await reviewRig();
  const other = github.repository('bob/lib');
  other.commit({ 'a.md': 'A' });
  other.change({ 'a.md': 'B' }, { branch: 'b' });
  openPull(other, { head: 'b' });
  checkouts[0].at = { tag: 'v1' };
  let active: unknown = 'There is no active pull request';
  await installExtension({ pullRequestInViewport: () => ({ title: 'A', number: 1 }), activePullRequest: () => active });
  expect(codesOf(await context())).toEqual(['no-branch', 'extension-no-identity', 'extension-no-identity']);
  active = { url: 'https://elsewhere.example/bob/lib/pull/1' };
  expect((await context()).status).toBe('unresolved');
  active = { url: `${github.origin}/bob/lib/pull/1` };
  expect(await context()).toMatchObject({
    pullRequest: { repository: 'bob/lib' },
    provenance: { target: 'extension-active', checks: 'api', checksEnrichment: 'none' },
  });
});

test('the extension adds to the checks under its own name, never blocks them, and obeys saved rules', async () => {
  const { call, context, installExtension, permissions, toolNamed, start, decide, result } = await reviewRig();
  let isBroken = false;
  const called = await installExtension({
    pullRequestStatusChecks() {
      if (isBroken) throw new Error('No folder');
      const reviewRequirements = { approvalsNeeded: 2, currentApprovals: 1, areChangesRequested: false };
      return { statusChecks: [{ context: 'test', logs: 'expected 5' }], reviewRequirements };
    },
  });
  const checks = { section: 'checks' };
  const enriched = await call('context', checks);
  expect(factsOf(enriched).provenance).toEqual({ target: 'branch', checks: 'api', checksEnrichment: 'extension' });
  expect(enriched).toMatch(/From the GitHub Pull Requests extension.*1 of 2 approvals.*expected 5/s);
  isBroken = true;
  expect(await context(checks)).toMatchObject({ status: 'resolved', diagnostics: [{ code: 'extension-failed' }] });

  await permissions.remember(toolNamed('StatusChecks'), 'ask');
  await start('context', checks);
  await decide({ allowed: false });
  expect(codesOf(factsOf(await result()))).toEqual(['extension-skipped']);
  await permissions.remember(toolNamed('StatusChecks'), 'deny');
  expect(codesOf(await context(checks))).toEqual(['extension-skipped']);
  expect(called).toHaveLength(2);
});
