import { expect, test } from 'vitest';
import { DROP, refusal } from '../../../../e2e/servers/github';
import { until } from '../../../../shared/testing/waiting';
import { decodeText } from '../../../core/log/storage';
import { CHANGES, numberedLines, reviewRig } from './testing/rig';

const comments = [
  { path: 'src/a.ts', line: 5, side: 'LEFT', body: 'Was fine.' },
  { path: 'src/a.ts', startLine: 24, line: 25, body: 'Shorter:', suggestion: 'both' },
];

async function drafted() {
  const rig = await reviewRig();
  await rig.preview({ comments });
  return rig;
}

test('it asks despite Auto and a saved allow, shows the batch, and posts that once', async () => {
  const rig = await drafted();
  const { permissions, toolNamed, start, waiting, decide, result, request, posts, head, call, edit } = rig;
  await call('revise', { revision: 1, add: [{ path: 'src/a.ts', line: 3, body: 'Nit' }] });
  await edit(2, { kind: 'omit', id: 'c3', isOmitted: true });
  await edit(3, { kind: 'event', event: 'REQUEST_CHANGES' });
  await permissions.remember(toolNamed('/submit'), 'allow');
  const requests = rig.github.requests.length;
  await start('submit');
  const { card, caution } = await waiting();
  expect(caution).toContain('in your name');
  expect(rig.github.requests).toHaveLength(requests);
  const batch = await request('batch', { batch: card.data.batch });
  expect(batch).toMatchObject({ revision: 4, policy: [{ kind: 'generic' }], comments: [{ id: 'c1' }, { id: 'c2' }] });

  await decide();
  expect(await result()).toMatch(/Submitted as REQUEST_CHANGES, with 2 comments.*#pullrequestreview-\d+/);
  const body = 'Shorter:\n\n```suggestion\nboth\n```';
  expect(posts().map((post) => post.body)).toEqual([
    {
      commit_id: head,
      event: 'REQUEST_CHANGES',
      body: 'Two things.',
      comments: [comments[0], { path: 'src/a.ts', start_line: 24, start_side: 'RIGHT', line: 25, side: 'RIGHT', body }],
    },
  ]);
  await rig.reload();
  expect(await call('submit')).toContain('submitted already');
  await expect(edit(4, { kind: 'summary', summary: 'Late' })).rejects.toThrow('has been submitted');
  expect(posts()).toHaveLength(1);
});

test('Ask mode and a saved deny block it without a prompt, and Deny sends nothing', async () => {
  const { chat, call, start, decide, result, permissions, toolNamed, posts, lastCall } = await drafted();
  await start('submit');
  await decide({ allowed: false });
  await result();
  await chat.choose({ mode: 'ask' });
  expect(await call('submit')).toContain('Ask mode');
  expect(await call('show')).toContain('revision 1');
  await chat.choose({ mode: 'agent' });
  await permissions.remember(toolNamed('/submit'), 'deny');
  await call('submit');
  expect(await lastCall()).toMatchObject({ state: 'denied', summary: 'Always denied' });
  expect(posts()).toEqual([]);
});

test('an edit while it waits, or while it checks, is put to the user again', async () => {
  const { start, waiting, decide, result, edit, posts, github, lastCall } = await drafted();
  await start('submit');
  await waiting();
  await edit(1, { kind: 'summary', summary: 'Second.' });
  await decide();
  expect(await waiting()).toMatchObject({
    caution: expect.stringContaining('changed'),
    card: { data: { revision: 2 } },
  });
  github.before = async ({ path }) => {
    if (!path.includes('/files')) return;
    github.before = undefined;
    await edit(2, { kind: 'summary', summary: 'Third.' });
  };
  await decide();
  expect((await waiting()).card.data.revision).toBe(3);
  expect(posts()).toEqual([]);
  await decide();
  await result();
  expect(posts()).toMatchObject([{ body: { body: 'Third.' } }]);
  expect((await lastCall()).card.data).toMatchObject({ revision: 3, url: expect.stringContaining('review') });
});

test('after HEAD moves it is refused, and the draft moves on with all its text', async () => {
  const { start, waiting, decide, result, edit, push, posts, call, draft, submit } = await drafted();
  await edit(1, { kind: 'comment', id: 'c1', body: 'My words.' });
  await edit(2, { kind: 'event', event: 'APPROVE' });
  await start('submit');
  await waiting();
  const head = push({ 'src/a.ts': numberedLines({ ...CHANGES, 5: 'five\nand a half' }) });
  await decide();
  expect(await result()).toMatch(/Nothing was submitted\..*HEAD moved.*moveToHead/);
  expect(posts()).toEqual([]);
  expect(await call('revise', { revision: 3, comments: [{ id: 'c1', line: 4 }] })).toContain('HEAD moved');

  expect(await call('revise', { revision: 3, moveToHead: true })).toContain('APPROVE was about other code');
  const moved = await draft();
  expect(moved).toMatchObject({
    event: 'COMMENT',
    pull: { head },
    comments: [
      { body: 'My words.', isOutdated: true, isOmitted: true },
      { startLine: 25, line: 26, isOmitted: false },
    ],
  });
  expect(moved.staleReason).toBeUndefined();
  await expect(edit(4, { kind: 'omit', id: 'c1', isOmitted: false })).rejects.toThrow('new line');
  await call('revise', { revision: 4, comments: [{ id: 'c1', line: 6, side: 'RIGHT', omit: false }] });
  await submit();
  expect(posts()).toMatchObject([
    { body: { commit_id: head, comments: [{ line: 6, body: 'My words.' }, { line: 26 }] } },
  ]);
});

test('a hunk that changed under the same HEAD, and a closed pull request, are refused', async () => {
  const { github, pull, submit, posts } = await drafted();
  github.intercept = (path, answer) => {
    if (path.includes('/files')) answer.body[0].patch = answer.body[0].patch.replace('-line 25', '-from a new base');
  };
  expect(await submit()).toContain('Nothing was submitted. The diff changed under c2.');
  github.intercept = undefined;
  pull.state = 'closed';
  expect(await submit()).toContain('Nothing was submitted. The pull request is closed.');
  expect(posts()).toEqual([]);
});

test('a review whose answer was lost is found, and not sent again', async () => {
  const { github, submit, reload, posts, edit, preview, call, draft } = await drafted();
  const { id } = await draft();
  github.intercept = (_path, _answer, { method }) => (method === 'POST' ? DROP : undefined);
  expect(await submit()).toContain('may have been made');
  await reload();
  await expect(edit(1, { kind: 'summary', summary: 'x' })).rejects.toThrow('may have reached');
  await preview({ comments });
  expect(await call('submit')).toContain(`The draft ${id} may have reached`);
  expect(await submit({ draftId: id })).toContain('nothing was sent again');
  expect(posts()).toHaveLength(1);
});

test('the attempt is stored before it leaves, and one that never arrived can be sent', async () => {
  const { github, submit, preview, storage, chat, call, reviews, edit } = await drafted();
  await submit();
  // The same text again, so the first review must not pass for this one.
  await preview({ comments });
  let stored;
  github.before = async ({ method }) => {
    if (method !== 'POST') return undefined;
    stored = JSON.parse(decodeText(await storage.read(`chats/${chat.id}/reviews.json`)));
    return refusal(502, 'Bad Gateway');
  };
  await submit();
  expect(stored.drafts[1]).toMatchObject({ delivery: { state: 'unknown' }, attempts: [{ login: 'ada' }] });
  expect(await call('show')).toContain('is not on the pull request');

  github.before = ({ method }) => (method === 'POST' ? refusal(422, 'Line could not be resolved') : undefined);
  expect(await submit()).toContain('Line could not be resolved');
  await edit(1, { kind: 'summary', summary: 'Mended.' });
  github.before = undefined;
  await submit();
  expect(reviews()).toMatchObject([{ body: 'Two things.' }, { body: 'Mended.' }]);
});

test('a review that shows up after Stop and after a first look is still not sent twice', async () => {
  const { github, decide, chat, call, submit, reviews, server } = await drafted();
  let arrive;
  github.before = ({ method }) => (method === 'POST' ? new Promise((resolve) => (arrive = resolve)) : undefined);
  server.reply({ calls: [{ name: 'github_review_submit', arguments: {} }] });
  await chat.send('Go', []);
  await decide();
  await until(() => arrive !== undefined);
  chat.stop();
  await chat.settled();
  expect(await call('show')).toContain('is not on the pull request');
  arrive();
  await until(() => reviews().length === 1);
  expect(await submit()).toContain('nothing was sent again');
  expect(reviews()).toHaveLength(1);
});

test('a refusal’s row says what happened, and only the model is told what to call', async () => {
  const { github, submit, call, preview, push, lastCall, draft } = await drafted();
  const { id } = await draft();
  async function expectRefusal(content: string, cause: string, advice: string) {
    const { state, summary } = await lastCall();
    expect([state, summary, content]).toEqual([
      'failed',
      expect.stringContaining(cause),
      expect.stringContaining(advice),
    ]);
    expect(summary).not.toMatch(/github_review|moveToHead|call again/);
  }
  await expectRefusal(await preview({ comments: [{ ...comments[0], line: 15 }] }), 'not saved', 'call again');
  await preview();
  github.before = ({ method }) => (method === 'POST' ? DROP : undefined);
  await submit();
  await expectRefusal(await call('submit', { draftId: id }), 'may have reached', 'github_review_show');
  await call('show');

  push({ 'b.md': 'B' });
  await expectRefusal(await submit(), 'HEAD moved', 'moveToHead');
  await expectRefusal(await call('revise', { revision: 1, add: comments }), 'HEAD moved', 'moveToHead');
  await expectRefusal(await preview(), 'no draft was made', 'github_review_context');
});

// Chromium resends a request by itself when a reused connection ends with no reply. Only the second answer is seen.
test('a review that the browser delivered twice is reported as that', async () => {
  const { github, pull, submit, lastCall, draft, call } = await drafted();
  github.before = ({ method, body }) => void (method === 'POST' && pull.review({ author: 'ada', ...body }));
  expect(await submit()).toContain('It was posted 2 times');
  expect((await lastCall()).card.data.caveats).toEqual([expect.stringContaining('It was posted 2 times')]);
  expect((await draft()).delivery).toMatchObject({ state: 'submitted', copies: 2 });
  expect(await call('show')).toContain('It was posted 2 times');
});

test.each([true, false])(
  'a refused resend does not hide the review that arrived (seen at once: %s)',
  async (isSeen) => {
    const { github, pull, submit, call, reviews } = await drafted();
    const limit = refusal(403, 'You have exceeded a secondary rate limit');
    github.before = ({ method, body }) => {
      if (method !== 'POST') return !isSeen && reviews().length > 0 ? limit : undefined;
      pull.review({ author: 'ada', ...body });
      return limit;
    };
    expect(await submit()).toContain(isSeen ? 'Submitted as COMMENT' : 'rate limit');
    github.before = undefined;
    expect(await (isSeen ? call('submit') : submit())).toContain(isSeen ? 'already' : 'nothing was sent again');
    expect(reviews()).toHaveLength(1);
  },
);

test('a review that is found counts for the attempt and the draft that sent it', async () => {
  const { github, submit, call, edit, draft, preview } = await drafted();
  const { id } = await draft();
  github.before = ({ method }) => (method === 'POST' ? DROP : undefined);
  await submit();
  await call('show');
  github.before = undefined;
  // Every attempt has the same summary.
  await preview();
  await submit();
  expect(await call('show', { draftId: id })).toContain('It is local');

  await preview({ comments });
  github.before = ({ method }) => (method === 'POST' ? DROP : undefined);
  await submit();
  await call('show');
  await edit(1, { kind: 'omit', id: 'c1', isOmitted: true });
  github.before = undefined;
  github.intercept = (_path, _answer, { method }) => (method === 'POST' ? DROP : undefined);
  await submit();
  expect(await call('show')).toContain('Revision 2 was submitted');
});

test('a comment on a very long line does not follow a change beyond the part that is kept', async () => {
  const withEnd = (end: string) => ({ 'src/a.ts': numberedLines({ 5: 'x'.repeat(1000) + end }) });
  const { preview, push, call, draft } = await reviewRig({ change: withEnd('old') });
  await preview({ comments: [{ path: 'src/a.ts', line: 5, body: 'Long.' }] });
  expect((await draft()).comments[0].excerpt.filter(({ isCut }) => isCut)).toMatchObject([{ newLine: 5 }]);
  push(withEnd('new'));
  await call('revise', { revision: 1, moveToHead: true });
  expect((await draft()).comments).toMatchObject([{ isOutdated: true }]);
});
