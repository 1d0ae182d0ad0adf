import { onTestFinished } from 'vitest';
import { startGitHub } from '../../../../../e2e/servers/github';
import { openPull } from '../../../../../e2e/servers/github/pulls';
import { until } from '../../../../../shared/testing/waiting';
import { Features } from '../../../../core/features';
import { chatRig, rowsOf } from '../../../../testing/chat-rig';
import { tempStorage } from '../../../../testing/temp-storage';
import { ExtensionTools } from '../../../extensions/tools/extension-tools';
import { SavedPermissions } from '../../../permissions/saved-permissions';
import { githubRig } from '../../testing/rig';
import { pullReviewFeature } from '..';

export const numberedLines = (changes: Record<number, string> = {}, count = 30) =>
  Array.from({ length: count }, (_, index) => `${changes[index + 1] ?? `line ${index + 1}`}\n`).join('');

/** With these, src/a.ts has two hunks: lines 2 to 8, and 22 to 28. */
export const CHANGES = { 5: 'five', 25: 'twenty-five' };

export const factsOf = (content: string) => JSON.parse(content.slice(0, content.indexOf('\n')));

/** A chat under Auto with the review tools, on bob's pull request 1 from `feature`, which the workspace is on. */
export async function reviewRig({ base = {}, change = {} } = {}) {
  const github = await startGitHub();
  onTestFinished(() => github.close());
  const repository = github.repository('ada/app');
  repository.commit({ 'src/a.ts': numberedLines(), ...base });
  const push = (files) => repository.change(files, { branch: 'feature' });
  const head = push({ 'src/a.ts': numberedLines(CHANGES), ...change });
  const pull = openPull(repository, { head: 'feature', title: 'Spell it out', author: 'bob' });

  const checkout = { owner: 'ada', repo: 'app', at: { branch: 'feature' } };
  const connected = await githubRig({ apiUrl: github.apiUrl, token: github.signIn(), checkout });
  const permissions = new SavedPermissions(tempStorage().storage, { defaultMode: () => 'auto', isTrusted: () => true });
  const rig = await chatRig({ services: { permissions } });
  const { chat, chats, storage, server, capabilities } = rig;
  const guides = { human: '', agent: '' };
  const skills = [];
  const notified = [];
  let features: Features;

  /** As a reload would, it forgets all that is not stored. */
  async function reload() {
    features = new Features();
    features.add(
      pullReviewFeature({
        ...connected.parts,
        storage,
        chats,
        permissions,
        notify: (name, data) => notified.push([name, data]),
        listSkills: async () => ({ skills }),
        guides: () => guides,
      }),
    );
    Object.assign(capabilities, { tools: await features.tools(), contextSources: features.contextSources });
  }
  await reload();
  const lastCall = async () => (await rowsOf(chat)).findLast((row) => row.kind === 'tool');

  async function start(tool: string, input = {}) {
    server.reply({ calls: [{ name: `github_review_${tool}`, arguments: input }] });
    server.reply({ text: 'Done.' });
    await chat.send('Go', []);
  }

  /** What the model got for its last call. */
  async function result(): Promise<string> {
    await chat.settled();
    return rig.messages().findLast(({ role }) => role === 'tool').content;
  }

  async function waiting() {
    await until(() => ['approval', 'question'].includes(chat.status.activity.kind));
    return lastCall();
  }

  async function decide(decision = { allowed: true }) {
    await waiting();
    await chat.approvals.decide(
      (await rowsOf(chat)).findLastIndex((row) => row.kind === 'tool'),
      decision,
    );
  }

  const call = (tool: string, input = {}) => start(tool, input).then(result);
  const request = (name: string, params: object) =>
    features.handlers[`github-review/${name}`]({ chatId: chat.id, ...params });
  return {
    ...rig,
    github,
    repository,
    pull,
    head,
    push,
    permissions,
    guides,
    skills,
    notified,
    reload,
    start,
    result,
    waiting,
    decide,
    call,
    lastCall,
    request,
    checkouts: connected.checkouts,
    user: connected.user,
    context: async (input = {}) => factsOf(await call('context', input)),
    preview: (input = {}) => call('preview', { head, summary: 'Two things.', ...input }),
    draft: () => request('draft', {}),
    edit: async (revision: number, edit: object) =>
      request('edit', { draftId: (await request('draft', {})).id, revision, edit }),
    submit: (input = {}) =>
      start('submit', input)
        .then(() => decide())
        .then(result),
    posts: () => github.requests.filter(({ method }) => method !== 'GET'),
    reviews: () => pull.reviews,
    toolNamed: (name: string) => capabilities.tools.find((tool) => tool.name.endsWith(name)),

    /** Adds the GitHub Pull Requests extension with these tools. Returns the names of those that get called. */
    async installExtension(answers: Record<string, () => unknown>) {
      const prefix = 'github-pull-request_';
      const listed = Object.keys(answers).map((name) => ({ name: prefix + name, description: name }));
      const manifest = { main: 'a.js', contributes: { languageModelTools: listed } };
      const extensions = [{ id: 'GitHub.vscode-pull-request-github', uri: '', manifest }];
      const called: string[] = [];
      const tools = new ExtensionTools({
        listed: () => listed,
        surroundings: () => ({ extensions, isWeb: false, allowlist: [], mcpServers: [] }),
        activate: async () => {},
        async invoke(name) {
          called.push(name.slice(prefix.length));
          const answer = answers[called.at(-1)]();
          return { content: [{ value: typeof answer === 'string' ? answer : JSON.stringify(answer) }] };
        },
      });
      capabilities.tools.push(...(await tools.list()));
      return called;
    },
  };
}
