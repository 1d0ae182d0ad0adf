import fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventually } from '../../../../shared/testing/waiting';
import { SHOWN_OUTPUT } from '../../../../shared/contract/processes';
import { CommandOutput } from '../command-output';
import { CommandList, KEPT_FOR_A_CHAT, KEPT_FOR_THE_WINDOW } from './command-list';
import { processRig } from './testing/rig';

const starting = (chatId = 'a') => ({
  chatId,
  card: { command: 'make', cwd: '.', sandbox: 'on' as const },
  output: new CommandOutput(),
});

test('the deltas add up to the output, wherever the writes end', () => {
  const piece = fc.constantFrom('a', 'word ', 'é', '😀', '\n', '\n\n', 'b\r\n', '1%\r2%', '\x1b[32mok\x1b[0m');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), fc.integer({ min: 1, max: 9 }), (pieces, step) => {
      const entry = new CommandList(() => {}).add(starting());
      const { output } = entry.command;
      const bytes = new TextEncoder().encode(pieces.join(''));
      let [text, from] = ['', 0];
      for (let at = 0; at < bytes.length; at += step) {
        output.write(bytes.subarray(at, at + step));
        const delta = entry.deltaFrom(from);
        [text, from] = [text + delta.text, delta.end];
        expect(text + delta.unfinished).toBe(output.tail(SHOWN_OUTPUT));
      }
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('a delta of a flood is bounded, and the next holds only what is new', () => {
  const entry = new CommandList(() => {}).add(starting());
  const write = (text: string) => entry.command.output.write(new TextEncoder().encode(text));
  write('a line\n'.repeat(500_000));
  const { text, isCut, end } = entry.deltaFrom(0);
  expect(isCut).toBe(true);
  expect(text.length).toBeLessThanOrEqual(SHOWN_OUTPUT);
  write('more\n');
  expect(entry.deltaFrom(end)).toMatchObject({ text: '\nmore', unfinished: '', isCut: false });
});

test('only so many ended commands are kept, and never at the cost of one that runs or has just died', () => {
  const list = new CommandList(() => {});
  const [running, dying] = [list.add(starting()), list.add(starting())];
  const runMany = (chatId: string) => Array.from({ length: 30 }, () => list.add(starting(chatId)).end({ exitCode: 0 }));
  runMany('a');
  dying.end({ exitCode: 1 });
  expect(list.listing('a')).toHaveLength(KEPT_FOR_A_CHAT + 1);
  expect(list.listing('a').slice(0, 2)).toMatchObject([{ serial: running.serial }, { serial: dying.serial }]);
  ['b', 'c', 'd'].forEach(runMany);
  expect(['a', 'b', 'c', 'd'].flatMap((chatId) => list.listing(chatId))).toHaveLength(KEPT_FOR_THE_WINDOW + 1);
  expect(list.listing('a')).toMatchObject([{ state: 'running' }]);
});

test('the drawer follows a foreground command, and its Stop leaves the turn going', async () => {
  const { begin, ask, chat, messages, documents } = await processRig();
  await begin('run', { command: 'echo working; sleep 100 | cat' });
  await eventually(async () => expect((await ask('output', { serial: 1, from: 0 })).text).toBe('working'));
  expect(await ask('list')).toMatchObject([{ state: 'running', isBackground: false }]);
  await ask('stop', { serial: 1 });
  await chat.settled();
  expect(await ask('list')).toMatchObject([{ state: 'ended', endedBy: 'stop' }]);
  expect(messages().at(-1)).toMatchObject({ role: 'tool', content: expect.stringContaining('The user stopped') });
  await ask('open-output', { serial: 1 });
  expect(documents).toEqual(['$ echo working; sleep 100 | cat\nworking\n']);
});
