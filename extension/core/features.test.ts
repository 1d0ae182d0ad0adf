import { expect, it } from 'vitest';
import { Features } from './features';

it.each([
  ['chat old  words', 'search chat', 'old  words'],
  ['Chat', 'search chat', ''],
  ['chatter box', 'search', 'chatter box'],
  ['', 'search', ''],
])('gives “/search %s” to /%s', async (text, name, rest) => {
  const calls = [];
  const features = new Features();
  for (const known of ['search', 'search chat']) {
    const run = (call) => calls.push([known, call.text]);
    features.add({ slashCommands: [{ name: known, description: '', argumentHint: 'QUERY', run }] });
  }
  await features.runSlashCommand('search', { chatId: 'c', text });
  expect(calls).toEqual([[name, rest]]);
});

it('a live command is listed and runs while it is there, and never takes a fixed one’s name', async () => {
  const features = new Features();
  const heard: string[] = [];
  const command = (name: string, description: string) => ({ name, description, run: () => heard.push(description) });
  const live = [command('help', 'live help'), command('review', 'live review')];
  features.add({ liveSlashCommands: () => live });
  features.add({ slashCommands: [command('help', 'fixed help')] });
  for (const { name } of features.listSlashCommands()) await features.runSlashCommand(name, { text: '' });
  expect(heard).toEqual(['fixed help', 'live review']);
  live.pop();
  await expect(features.runSlashCommand('review', { text: '' })).rejects.toThrow('There is no command');
});

it('a list of outside tools that fails costs only its own, and says why', async () => {
  const features = new Features();
  features.add({ outsideTools: { list: () => Promise.reject(new Error('Broken.')) } });
  features.add({ outsideTools: { list: async () => [{ name: 'mcp/a/b' }] } });
  expect(await features.tools()).toEqual([{ name: 'mcp/a/b' }]);
  expect(await features.outside.hidden()).toMatchObject([{ description: 'Broken.' }]);
});
