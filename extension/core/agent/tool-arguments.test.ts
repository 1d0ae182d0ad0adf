import { expect, it } from 'vitest';
import * as z from 'zod';
import { parseArguments } from './tool-arguments';

it('takes null for an absent argument at any depth', () => {
  const schema = z.object({ edits: z.array(z.object({ path: z.string(), content: z.string().optional() })) });
  expect(parseArguments({ schema }, '{"edits":[{"path":"a","content":null}]}')).toEqual({ edits: [{ path: 'a' }] });
});
