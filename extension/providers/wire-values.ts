import * as z from 'zod';

// The SDKs' types promise what their own service sends, and check nothing. Gateways leave out nearly anything.

const text = z.string().nullish();

/** Empty where it was left out. Throws for what is no text, which makes the reply unreadable. */
export function textIn(value: unknown): string {
  return text.parse(value) ?? '';
}

/** A figure that cannot be read is unknown, and never costs the reply. */
export function figureIn(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}
