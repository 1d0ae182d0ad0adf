import type { ReactNode } from 'react';

/** A codicon, hidden from screen readers: the text or label beside it carries the meaning. */
export function Icon({ name, spin = false }: { name: string; spin?: boolean }): ReactNode {
  return <span className={`codicon codicon-${name}${spin ? ' codicon-modifier-spin' : ''}`} aria-hidden="true" />;
}
