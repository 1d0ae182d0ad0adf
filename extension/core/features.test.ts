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
