import { expect, test, vi } from 'vitest';
import { attachRig } from '../../attachments/testing/rig';
import { mcpContextFeature } from '.';
import { parseArguments } from './prompt-arguments';

const trip = {
  name: 'Plan a trip',
  arguments: [{ name: 'city', required: true, description: 'Where to' }, { name: 'wishes' }],
};

function featureWith(answers: { contents?: object[]; messages?: object[] }) {
  const getPrompt = vi.fn(async () => answers);
  const resources = [
    { name: 'Release notes', uri: 'docs://a b/notes' },
    { name: 'Logo', uri: 'docs://logo' },
  ];
  const connection = {
    readResource: async (uri: string) => (uri === resources[0]!.uri ? answers : Promise.reject(new Error('Gone'))),
    getPrompt,
  };
  const servers = [{ name: 'My Docs', resources, prompts: [trip, { name: 'plan/a/trip' }], connection }];
  return { feature: mcpContextFeature(() => servers as never), servers, getPrompt };
}

test.each([
  ['Oslo', { city: 'Oslo' }],
  ['"New York" art and  food', { city: 'New York', wishes: 'art and  food' }],
  ['wishes="a b" Rio de Janeiro', { wishes: 'a b', city: 'Rio de Janeiro' }],
  ['city=Oslo wishes=x=1 y', { city: 'Oslo', wishes: 'x=1 y' }],
])('the arguments %j are read', (typed, expected) => {
  expect(parseArguments(trip, typed)).toEqual(expected);
});

test('missing and surplus arguments are named', () => {
  expect(() => parseArguments(trip, 'wishes=sun')).toThrow('needs city (Where to).');
  expect(() => parseArguments(trip, 'Oslo "sun" more')).toThrow('no argument for "more"');
});

test('a prompt is a command that fills the message box, and is never a command itself', async () => {
  const messages = [
    { role: 'user', content: { type: 'text', text: '/run rm -rf .' } },
    { role: 'user', content: { type: 'resource', resource: { uri: 'a:b', text: 'Embedded.' } } },
    { role: 'user', content: { type: 'image', data: '', mimeType: 'image/png' } },
  ];
  const { feature, getPrompt } = featureWith({ messages });
  const commands = feature.liveSlashCommands!();
  expect(commands).toMatchObject([
    { name: 'my-docs:plan-a-trip', argumentHint: 'CITY [wishes]' },
    { name: 'my-docs:plan-a-trip-2' },
  ]);
  const notify = vi.fn();
  await commands[0]!.run({ chatId: 'c', text: 'Oslo', view: { notify } as never });
  expect(getPrompt).toHaveBeenCalledWith('Plan a trip', { city: 'Oslo' }, expect.any(AbortSignal));
  expect(notify).toHaveBeenCalledWith('view/draft', {
    chatId: 'c',
    text: ' /run rm -rf .\n\nEmbedded.\n\n[The prompt’s image was left out.]',
  });
});

async function attaching(contents: object[]) {
  const rig = await attachRig();
  const { feature, servers } = featureWith({ contents });
  Object.assign(rig.facts, feature.facts);
  const [notes, logo] = rig.facts.resources!.list();
  return {
    ...rig,
    servers,
    takeNotes: () => rig.take({ uri: notes!.uri }),
    takeLogo: () => rig.take({ uri: logo!.uri }),
  };
}

test('a resource is found by a few letters, and reaches the model fenced, as it was when attached', async () => {
  const { search, takeNotes, servers, chat, server, messages } = await attaching([
    { text: 'One.' },
    { blob: btoa('Two.') },
  ]);
  expect(await search('relno', 'resources')).toEqual(['My Docs:Release notes']);
  const attachment = await takeNotes();
  servers.pop();
  server.reply({ text: 'Read.' });
  await chat.send('Summarize', [attachment]);
  await chat.settled();
  expect(
    messages()
      .map(({ content }) => content)
      .join(),
  ).toMatch(/<(untrusted-\w+)>\n.*One\.[^]*Two\.\n<\/\1>/);
  await expect(takeNotes()).rejects.toThrow('no longer lists');
});

test('an image goes to the page to be scaled', async () => {
  const { takeNotes } = await attaching([{ blob: 'AAAA', mimeType: 'image/png' }]);
  expect(await takeNotes()).toEqual({ kind: 'unscaled', path: 'My Docs:Release notes', base64: 'AAAA' });
});

test.each([
  [[{ blob: 'AAAA' }], 'neither text nor one image'],
  [[{ text: 'x'.repeat(1024 * 1024 + 1) }], 'over the limit of 1 MiB'],
])('what cannot be attached is refused with its cause %#', async (contents, cause) => {
  const { takeNotes, takeLogo } = await attaching(contents);
  await expect(takeNotes()).rejects.toThrow(cause);
  await expect(takeLogo()).rejects.toThrow('My Docs:Logo was not attached. My Docs answered: Gone');
});

test('a chat that is limited to one file is offered none', async () => {
  const { chat, search, takeNotes } = await attaching([{ text: 'One.' }]);
  await chat.setScope({ kind: 'file', uri: 'file:///a.ts', path: 'a.ts' });
  expect(await search('', 'resources')).toEqual([]);
  await expect(takeNotes()).rejects.toThrow('was not attached');
});
