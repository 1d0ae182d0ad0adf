import { expect, test } from 'vitest';
import { chatRig, rowsOf } from '../../testing/chat-rig';
import { toolsOn } from './testing/tools';

const call = (name, input) => ({ name: `workspace_${name}`, arguments: input });
const replace = (oldText, newText) => call('replace_text', { path: 'f', oldText, newText });

async function inAuto(files, profile = {}) {
  const { tools, disk } = await toolsOn(files);
  const permissions = { standingOf: async () => ({ mode: 'auto' }), remember: async () => {} };
  const rig = await chatRig({ tools, services: { permissions }, profile });
  function script(...calls) {
    rig.server.reply({ calls, pieceLength: 1000 });
    rig.server.reply({ text: 'Done.' });
  }
  const results = () => rig.messages().flatMap(({ role, content }) => (role === 'tool' ? content : []));
  return { ...rig, disk, script, results };
}

test('two edits of one file in one reply both survive, and so does an unsaved line', async () => {
  const { disk, script, say } = await inAuto({ f: 'a\nb\n' });
  disk.type('f', 'a\nb\ntyped\n');
  script(replace('a', 'A'), replace('b', 'B'));
  await say('Go');
  expect(await disk.text('f')).toBe('A\nB\ntyped\n');
});

test('a save action that removes unused imports does not come between two edits', async () => {
  const { disk, script, say } = await inAuto({ f: 'start\nend\n' });
  disk.open('f', 'start\nend\n');
  disk.saveAction = (text) => (text.includes('use(x)') ? text : text.replace('import x\n', ''));
  script(replace('start', 'import x\nstart'), replace('end', 'use(x)'));
  await say('Go');
  expect(await disk.text('f')).toBe('import x\nstart\nuse(x)\n');
});

test('the model is told when saving unsaved work removes the import that it added', async () => {
  const { disk, script, say, results } = await inAuto({ f: '' });
  disk.type('f', 'start\n');
  disk.saveAction = (text) => text.replace('import x\n', '');
  script(replace('start', 'import x\nstart'));
  await say('Go');
  expect(results()).toEqual([expect.stringContaining('A save action or another program undid it')]);
});

test.each(['openai-compatible', 'anthropic'])('a write that %s cuts off never runs', async (provider) => {
  const { disk, server, say, messages } = await inAuto({}, { provider });
  server.reply({ calls: [call('write_file', '{"path":"f","content":"half')], finish: 'output-limit' });
  await say('Go');
  server.reply({ text: 'Sorry.' });
  await say('Again');
  expect(await disk.workspace.list(disk.uriOf('.'))).toEqual([]);
  expect(JSON.stringify(messages())).toContain('output limit');
});

test('a text that is absent changes nothing, and the model is told why', async () => {
  const { disk, script, say, results } = await inAuto({ f: 'a\n' });
  script(replace('absent', ''));
  await say('Go');
  expect([await disk.text('f'), ...results()]).toEqual(['a\n', expect.stringContaining('oldText is not in f')]);
});

test('an overwrite with a placeholder asks even in Auto', async () => {
  const { disk, script, chat, waitingRow } = await inAuto({ f: 'line\n'.repeat(200) });
  script(call('read_file', { path: 'f' }), call('write_file', { path: 'f', content: 'line\n// rest unchanged\n' }));
  await chat.send('Go', []);
  await chat.approvals.decide(await waitingRow(), { allowed: false });
  await chat.settled();
  expect(await disk.text('f')).toBe('line\n'.repeat(200));
});

test('deleting a secret asks even in Auto, and shows its text only to the user', async () => {
  const { script, chat, waitingRow, server, results } = await inAuto({ '.env': 'TOKEN=hunter2' });
  script(call('delete_file', { path: '.env' }));
  await chat.send('Go', []);
  const row = await waitingRow();
  expect(JSON.stringify((await rowsOf(chat))[row])).toContain('hunter2');
  await chat.approvals.decide(row, { allowed: true });
  await chat.settled();
  expect(results()).toEqual(['Deleted .env.']);
  expect(JSON.stringify(server.requests)).not.toContain('hunter2');
});
