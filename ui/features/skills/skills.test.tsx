import { act, screen } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import type { SkillListing } from '../../../shared/skills';
import { useChat } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { changeDraft, useDraft } from '../../shell/draft-store';
import { announcements, environment, firstChat, messageBox, openComposer, settle } from '../../testing/composer';
import { host } from '../../testing/host';
import { skillsFeature } from '.';

const skill = (name: string) => ({
  name,
  description: `About ${name}`,
  origin: 'workspace' as const,
  location: name,
  digest: '',
});
const listing: SkillListing = {
  skills: [skill('deploy'), skill('review')],
  prompts: [{ name: 'standup', description: '', location: 'kit: commands/standup.md' }],
  collisions: [],
  skipped: [{ path: 'a/SKILL.md', cause: 'It is broken.' }],
};

async function open(active?: string) {
  const [activate, openFile] = [vi.fn(), vi.fn()];
  const handlers = {
    'skills/list': () => listing,
    'skills/activate': activate,
    'editor/open': openFile,
    'refine/pending': () => undefined,
  };
  return {
    activate,
    openFile,
    ...(await openComposer({ features: [skillsFeature], handlers, status: { skill: active } })),
  };
}

test('a query filters the list, and Enter activates the match', async () => {
  const { user, activate } = await open();
  host.notify('skills/show', { query: 'rev' });
  await screen.findByRole('option', { name: /^review/ });
  expect(screen.queryByRole('option', { name: /^deploy/ })).toBeNull();
  await user.keyboard('{Enter}');
  await settle();
  expect(activate).toHaveBeenCalledWith({ chatId: firstChat, name: 'review' });
});

test('the chip leads to turning the skill off', async () => {
  const { user, activate } = await open('review');
  await user.click(await screen.findByRole('button', { name: 'Skill: review' }));
  await user.click(await screen.findByRole('option', { name: 'Turn off review' }));
  await settle();
  expect(activate).toHaveBeenCalledWith({ chatId: firstChat });
});

test('a prompt goes to the message box unsent, and a skipped file opens', async () => {
  const { user, openFile, command } = await open();
  host.notify('skills/show', { query: '' });
  await user.click(await screen.findByRole('option', { name: 'standup' }));
  expect(messageBox().value).toBe('/prompt standup ');
  expect(command).not.toHaveBeenCalled();
  host.notify('skills/show', { query: '' });
  await user.click(await screen.findByRole('option', { name: 'a/SKILL.md, It is broken.' }));
  await settle();
  expect(openFile).toHaveBeenCalledWith({ path: 'a/SKILL.md' });
});

test('/skill takes the attachments only along with a message', async () => {
  const { user } = await open();
  const attachments = [{ kind: 'file' as const, uri: 'file:///a.ts', path: 'a.ts' }];
  const slashCommands = [
    { name: 'skill', description: '', argumentHint: '[name]', sendsText: 'after-a-name' as const },
  ];
  useChat.setState({ environment: { ...environment, slashCommands } });
  changeDraft({ attachments });
  await user.keyboard('/skill review{Enter}');
  expect(useDraft.getState().draft.attachments).toEqual(attachments);
  await user.keyboard('/skill review Go{Enter}');
  expect(useDraft.getState().draft.attachments).toBeUndefined();
});

test('a rollback that has nothing to write says so, and stays in the history', async () => {
  const { user } = await open();
  const revision = { id: 'r1', skill: 'review', status: 'prepared', target: { path: 'a' }, model: {} };
  host.handle({
    'refine/history': () => ({ revisions: [revision as never] }),
    'refine/rollback': () => ((revision.status = 'rolled_back'), false),
  });
  act(() => openDialog('revisions'));
  await user.click(await screen.findByLabelText('Roll back r1'));
  await screen.findByRole('heading', { name: 'review · r1 · rolled back' });
  await expect.poll(() => announcements().join()).toContain('already had its earlier text');
});
