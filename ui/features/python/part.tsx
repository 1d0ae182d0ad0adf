import type { ReactNode } from 'react';

/** One part of a card, under a small caption. */
export function Part({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="python-part">
      <p className="python-caption">{name}</p>
      {children}
    </div>
  );
}
