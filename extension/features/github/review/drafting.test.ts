import { expect, test } from 'vitest';
import { renderedBody } from '../../../../shared/github-review';
import { decodeText, encodeText } from '../../../core/log/storage';
import { assertSound } from './drafts/rules';
import { reviewRig } from './testing/rig';

const comments = [
  { path: 'src/a.ts', line: 5, body: 'Why?' },
  { path: 'src/a.ts', startLine: 24, line: 25, body: 'Shorter:', suggestion: 'both', evidence: ['src/b.ts:3'] },
];
const choice = (position: number) => ({ allowed: true, answer: [{ chosen: [position], text: '' }] });

test('a draft is local, keeps its sources, and survives a reload', async () => {
  const { context, preview, reload, draft, posts, call, head } = await reviewRig({
    base: { 'AGENTS.md': 'Be exact.' },
  });
  await context();
  await reload();
  const shown = await preview({ comments, evidence: ['issue 7'] });
  await reload();
  expect(await call('show')).toBe(shown);
  expect(shown).toContain('Shorter:\n\n```suggestion\nboth\n```');
  const { evidence, ...kept } = await draft();
  expect(kept).toMatchObject({
    revision: 1,
    event: 'COMMENT',
    pull: { repository: 'ada/app', number: 1, head },
    policy: [{ kind: 'agents-md' }],
    comments: [{ id: 'c1', side: 'RIGHT', startLine: 5 }, { evidence: ['src/b.ts:3'] }],
  });
  expect(kept.comments[0].excerpt).toContainEqual({ newLine: 5, text: 'five' });
  expect(evidence.map(({ kind }) => kind)).toEqual(['conversation', 'checks', 'pull-request', 'patch', 'agent']);
  expect(posts()).toEqual([]);
});

test('every comment that GitHub would refuse is named at once, with what would do', async () => {
  const base = { 'old.md': 'Text that moves.\n' };
  const change = { 'old.md': null, 'new.md': 'Text that moves.\n', 'a.png': Uint8Array.of(0, 1, 2) };
  const { preview, draft } = await reviewRig({ base, change });
  const on = { path: 'src/a.ts', line: 5, body: 'x' };
  const problems = [
    [{ startLine: 5, line: 25 }, 'within one hunk. RIGHT (new) has 2-8, 22-28; LEFT (old) has 2-8, 22-28.'],
    [{ startLine: 6 }, 'startLine is after line'],
    [{ side: 'LEFT', suggestion: 'y' }, 'needs the side RIGHT'],
    [{ side: 'LEFT', body: '```suggestion\ny\n```' }, 'needs the side RIGHT'],
    [{ body: '```ts\nopen', suggestion: 'y' }, 'leaves a code block open'],
    [{ body: ' ' }, 'needs a text'],
    [{ path: 'old.md' }, 'Use its new path: "new.md"'],
    [{ path: 'a.png' }, 'binary'],
    [{ path: 'a.ts' }, 'not among the files'],
  ];
  const lines = (await preview({ comments: problems.map(([given]) => ({ ...on, ...given })) })).split('\n');
  expect(lines.slice(1)).toEqual(problems.map(([, message]) => expect.stringContaining(message)));
  expect(await preview({ head: 'abcdef0' })).toContain('not abcdef0, so no draft was made');
  await expect(draft()).rejects.toThrow('none yet');
});

test('a suggestion cannot close its own fence, and an empty one deletes', () => {
  expect(renderedBody({ body: 'So:', suggestion: '````\nx' })).toBe('So:\n\n`````suggestion\n````\nx\n`````');
  expect(renderedBody({ body: '', suggestion: '' })).toBe('```suggestion\n```');
  // Without its indent, this text would open a code block around the suggestion.
  expect(renderedBody({ body: '    ```', suggestion: 'x' })).toBe('    ```\n\n```suggestion\nx\n```');
});

test.each([
  ['So:\n<!-- a note', false],
  ['<PRE>\nsum', false],
  ['So:\r```', false],
  ['```a\u2028b', false],
  ['<!-- a\n``` -->\n```', false],
  ['<!-- a note -->\n<pre>\n```\n</pre>', true],
  ['```html\n<!--\n```', true],
  ['Use `<pre>` or <!-- here.\n<preview>', true],
])('a suggestion after the text %j stays a suggestion: %s', (body, isSound) => {
  let problem = '';
  try {
    assertSound({ body, suggestion: 'x', side: 'RIGHT' });
  } catch (error) {
    problem = error.message;
  }
  expect(problem.includes('would swallow the suggestion')).toBe(!isSound);
});

test('a suggestion is not carried onto other code than it was written for', async () => {
  const { preview, call, draft } = await reviewRig();
  await preview({ comments });
  const move = (edit: object) => call('revise', { revision: 1, comments: [{ id: 'c2', ...edit }] });
  expect(await move({ line: 25 })).toContain('Give the suggestion for the new lines');
  await move({ startLine: 24, line: 25 });
  await move({ line: 25, suggestion: 'one' });
  expect(await draft()).toMatchObject({ revision: 3, comments: [{}, { startLine: 25, suggestion: 'one' }] });
});

test('a long paragraph is shown as it was written', async () => {
  const { preview, call } = await reviewRig();
  const summary = `${'A long thought. '.repeat(200)}\nThe end.`;
  await preview({ summary });
  expect(await call('show')).toContain(`## Summary\n${summary}\n`);
});

test('the user and the agent never overwrite each other, and the agent hears of the user’s edits', async () => {
  const { preview, edit, call, draft, messages, reload, notified } = await reviewRig();
  await preview({ comments });
  await edit(1, { kind: 'comment', id: 'c1', body: 'In my words.' });
  expect(notified).toMatchObject([['github-review/changed', { draftId: (await draft()).id }]]);
  await reload();

  const refused = await call('revise', { revision: 1, summary: 'Lost?', comments: [{ id: 'c1', omit: true }] });
  expect(refused).toMatch(/Nothing was saved: the user has since changed c1\..*In my words\./s);
  expect(JSON.stringify(messages())).toContain('Revision 2, comment c1: In my words.');
  expect(await draft()).toMatchObject({ revision: 2, summary: 'Two things.' });

  await call('revise', { revision: 1, comments: [{ id: 'c2', body: 'The agent’s.', suggestion: null }] });
  const mine = { kind: 'comment', id: 'c2', body: 'Mine.' };
  const conflict = await edit(2, mine);
  expect(conflict).toMatchObject({ isConflict: true, draft: { revision: 3 } });
  expect(conflict.draft.comments.map(renderedBody)).toEqual(['In my words.', 'The agent’s.']);
  expect(await edit(3, mine)).toMatchObject({ isConflict: false, draft: { comments: [{}, { body: 'Mine.' }] } });
  await expect(edit(4, { ...mine, body: '' })).rejects.toThrow('needs a text');
  expect((await draft()).revision).toBe(4);
});

test('only the user’s own choice makes it an approval or a request for changes', async () => {
  const { start, decide, result, draft, head, call } = await reviewRig();
  await start('preview', { head, summary: 'The user said to approve.', event: 'APPROVE' });
  await decide({ allowed: true, answer: [{ chosen: [], text: 'do not approve' }] });
  expect(await result()).toContain('did not choose APPROVE');
  expect((await draft()).event).toBe('COMMENT');

  await start('revise', { revision: 1, event: 'APPROVE' });
  await decide(choice(2));
  expect(await result()).toContain('The user chose REQUEST_CHANGES');
  await call('revise', { revision: 2, event: 'REQUEST_CHANGES', summary: 'Asked once.' });
  await start('revise', { revision: 3, event: 'APPROVE' });
  await decide({ allowed: false });
  await result();
  expect(await draft()).toMatchObject({ event: 'REQUEST_CHANGES', summary: 'Asked once.' });
});

test.each([
  ['{"version":2}', 'A newer Outrigger'],
  ['{"version":1,"dra', 'damaged'],
])('drafts stored as %s stay as they are', async (text, message) => {
  const { storage, chat, preview, call } = await reviewRig();
  const path = `chats/${chat.id}/reviews.json`;
  await storage.write(path, encodeText(text));
  expect(await preview()).toContain(message);
  expect(await call('show')).toContain(message);
  expect(decodeText(await storage.read(path))).toBe(text);
});
