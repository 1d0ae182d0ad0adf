import * as z from 'zod';

export const DEFAULT_WAIT_MS: number = 10_000;

const pixels = z.int().min(200).max(3840).optional();

export const browserInput = z.object({
  action: z.enum(['render', 'inspect', 'click', 'fill', 'press', 'viewport', 'screenshot']),
  url: z.string().max(2000).optional(),
  target: z.string().min(1).max(300).optional().describe('A ref such as e5, or a CSS selector'),
  text: z.string().max(4000).optional().describe('To fill in, or a key to press'),
  width: pixels,
  height: pixels,
  waitForText: z.string().trim().min(1).max(300).optional().describe('Visible text to await after the action'),
  waitMs: z.int().min(1).max(15_000).optional(),
});
export type BrowserInput = z.infer<typeof browserInput>;

export function required<Name extends keyof BrowserInput>(
  input: BrowserInput,
  name: Name,
): NonNullable<BrowserInput[Name]> {
  const value = input[name];
  if (value === undefined) throw new Error(`The action "${input.action}" needs "${name}".`);
  return value as NonNullable<BrowserInput[Name]>;
}
