import { expect, it } from 'vitest';
import * as z from 'zod';
import { parseArguments } from './tool-arguments';

it('takes null for an absent argument at any depth', () => {
  const schema = z.object({ edits: z.array(z.object({ path: z.string(), content: z.string().optional() })) });
  expect(parseArguments({ schema }, '{"edits":[{"path":"a","content":null}]}')).toEqual({ edits: [{ path: 'a' }] });
});

const listing = z.object({ path: z.string().min(1), depth: z.int().min(1).optional(), skip: z.int().optional() });

it('takes a blank that a built-in read refuses for an absent argument', () => {
  const parsed = parseArguments({ schema: listing, effect: 'read' }, '{"path":".","depth":0,"skip":0}');
  expect(parsed).toEqual({ path: '.', skip: 0 });
});

it.each([
  [{ effect: 'read' }, '{"path":".","depth":-1}', 'Correct or leave out depth, and call again.'],
  [{ effect: 'read' }, '{"path":"","depth":0}', 'Correct them and call again.'],
  [{ effect: 'write' }, '{"path":".","depth":0}', 'Correct or leave out depth, and call again.'],
  [{ effect: 'read', source: 'a server' }, '{"path":".","depth":0}', 'Correct them and call again.'],
])('guesses nothing else, and says what may be left out: %o %s', (tool, text, advice) => {
  expect(() => parseArguments({ schema: listing, ...tool }, text)).toThrow(advice);
});
