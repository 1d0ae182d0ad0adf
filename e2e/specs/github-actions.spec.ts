import { runAxe } from '../pages/support/axe';
import { refusal } from '../servers/github';
import { addRun } from '../servers/github/actions';
import { button, enter, expect, expectEnding, lastRow } from './support/chat';
import { test } from './support/github';

const FAILING_LINE = "AssertionError: expected '<b>4</b>' to be '3'";
const LOG = [
  ...Array.from({ length: 300 }, (_, index) => `\x1b[32m✓\x1b[0m src/case-${index + 1}.test.ts`),
  '\x1b[41m FAIL \x1b[0m src/cart.test.ts > adds up the total',
  `\x1b[31m${FAILING_LINE}\x1b[0m`,
  ' ❯ src/cart.test.ts:12:20',
  '##[error]Process completed with exit code 1.',
  'Post job cleanup.',
]
  .map((line) => `2026-01-05T10:02:30.1234567Z ${line}\n`)
  .join('');

test('the address of a failed job leads to the failing line, though the run has passed since @extra', async ({
  github,
  openRepository,
  host,
}) => {
  const repository = github.repository('ada/shop');
  repository.commit({ 'src/cart.ts': 'export const total = 4;\n' });
  const failing = {
    name: 'test (22)',
    state: 'failure',
    steps: { Install: 'success', 'Run tests': 'failure' },
    log: LOG,
  };
  const builds = Array.from({ length: 45 }, (_, index) => ({ name: `build ${index + 1}` }));
  const run = addRun(repository, {
    title: 'Add up the cart',
    attempts: [[failing, ...builds], [{ name: 'test (22)' }]],
  });
  const job = run.attempts[0]![0]!;
  const isSigned = ({ path }: { path: string }) => path.startsWith('/signed/');
  github.before = (request) => (isSigned(request) && request.authorization ? refusal(400, 'No tokens') : undefined);
  const token = github.signIn();
  const { vscode, server } = await openRepository(repository, { token });
  const { chat } = vscode;
  const frame = async () => (await (await lastRow(vscode).elementHandle())!.ownerFrame())!;
  const lastResult = () => (server.requests.at(-1)!.body.messages as { content: string }[]).at(-1)!.content;
  async function runByHand(call: string): Promise<void> {
    await enter(vscode, `/tool github_actions/${call}`);
    await button(vscode, 'Allow once').click();
  }

  await test.step('the agent reads the job’s own attempt, unasked', async () => {
    server.reply({ calls: [{ name: 'tools_describe', arguments: { names: ['github-actions'] } }] });
    server.reply({ calls: [{ name: 'github_actions_inspect_run', arguments: { url: job.url } }] });
    server.reply({
      calls: [{ name: 'github_actions_read_job_log', arguments: { jobId: job.id, query: 'assertionerror' } }],
    });
    server.reply({ text: 'The total is one too high.' });
    await enter(vscode, `Why did ${job.url} fail?`);
    await expectEnding(vscode, 'The total is one too high.');
    expect(lastResult()).toContain(`runId ${run.id}, attempt 1, jobId ${job.id}, commit ${run.commit}.`);
    expect(lastResult()).toContain(`\n302: ${FAILING_LINE}\n</untrusted-`);
    const card = chat.getByRole('article').filter({ hasText: 'Inspect run' });
    await expect(card).toContainText('Failed · attempt 1 of 2');
    await expect(card).toContainText('Failed at step 2: Run tests');
    await expect(card.getByRole('link', { name: 'test (22)' })).toHaveAttribute('href', job.url);
    await expect(card.getByRole('group', { name: 'Log of test (22)' })).toContainText(`302 ${FAILING_LINE}`);
    await expect(card.getByRole('link')).toHaveCount(2);
    await expect(card.getByText('45 jobs: 45 passed')).toBeVisible();
    expect(await runAxe(await frame())).toEqual([]);
  });

  await test.step('the user lists runs and searches the log', async () => {
    await runByHand('list_runs {"workflow": "ci.yml"}');
    await expectEnding(vscode, 'Passed · attempt 2 · main');
    await runByHand(`read_job_log {"url": "${job.url}", "query": "error"}`);
    await expectEnding(vscode, '2 matching lines');
    await expect(lastRow(vscode).locator('mark')).toHaveText(['Error', 'error']);
    expect(await runAxe(await frame())).toEqual([]);
  });

  await test.step('the token and the signed address went nowhere', () => {
    expect(github.requests.filter(isSigned).map(({ authorization }) => authorization)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
    expect(JSON.stringify(server.requests)).not.toMatch(new RegExp(`/signed/|${token}`));
  });

  if (host !== 'web') return;
  await test.step('a redirect that the browser blocks is no empty log', async () => {
    github.intercept = (_, answer, request) =>
      isSigned(request) ? { ...answer, headers: { 'access-control-allow-origin': undefined } } : answer;
    await runByHand(`read_job_log {"jobId": ${job.id}}`);
    await expectEnding(vscode, 'blocks the redirect');
    await expect(lastRow(vscode)).not.toContainText('/signed/');
  });

  await test.step('a saved rule against logs also holds for a run’s excerpts', async () => {
    await enter(vscode, '/permissions');
    const dialog = chat.getByRole('dialog', { name: 'Tool permissions' });
    await expect(dialog.getByRole('combobox', { name: 'Approval in this workspace' })).toBeFocused();
    await dialog.getByRole('combobox', { name: 'Tool' }).click();
    await chat.getByRole('option', { name: 'github_actions/read_job_log' }).click();
    await dialog.getByRole('combobox', { name: 'Rule' }).click();
    await chat.getByRole('option', { name: 'Always deny' }).click();
    await expect(dialog.getByRole('listitem')).toContainText('github_actions/read_job_log Always deny');
    await vscode.page.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
    await runByHand(`inspect_run {"runId": ${run.id}, "attempt": 1}`);
    await expectEnding(vscode, 'No excerpt: the user has restricted');
  });
});
