import { onTestFinished } from 'vitest';
import { startGitHub, type GitFile, type GitHubOptions } from '../../../../../e2e/servers/github';
import type { OpenGit } from '../../checkouts/clone';
import { githubRig } from '../../testing/rig';
import { commitTools } from '..';

/** A virtual workspace on `main` of ada/app, which also has a branch `work` there. */
export async function commitRig(
  files: Record<string, GitFile> = { a: '1\n' },
  options: GitHubOptions & { openGit?: OpenGit } = {},
) {
  const github = await startGitHub(options);
  onTestFinished(() => github.close());
  const repository = github.repository('ada/app');
  const head = repository.commit(files);
  repository.refs.set('refs/heads/work', head);
  const rig = await githubRig({
    apiUrl: github.apiUrl,
    token: github.signIn(),
    files: repository.files(),
    checkout: { owner: 'ada', repo: 'app' },
  });
  const tools = commitTools(rig.parts, options.openGit);
  const prepare = (name: string, input?: object) => rig.prepare(tools, `github/${name}`, input);
  const prepareCommit = (paths: string[], input = {}) =>
    prepare('commit_changes', {
      branch: 'work',
      expectedHead: repository.head('work'),
      message: 'Work',
      paths,
      ...input,
    });
  return {
    ...rig,
    github,
    repository,
    head,
    prepare,
    prepareCommit,
    call: async (name: string, input?: object) => (await rig.run(tools, `github/${name}`, input)).content,
    commit: async (paths: string[], input = {}) => (await (await prepareCommit(paths, input)).run(rig.context)).content,
    writes: () => github.requests.filter(({ method }) => method !== 'GET'),
  };
}
