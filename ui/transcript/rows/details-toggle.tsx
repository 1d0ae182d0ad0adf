import type { ReactNode } from 'react';
import { Icon } from '../../components/icon';

/** The chevron at the end of a quiet line. A click anywhere on that line reaches it. */
export function DetailsToggle({ isOpen, onToggle }: { isOpen: boolean; onToggle(): void }): ReactNode {
  return (
    <button type="button" className="details-toggle" aria-label="Details" aria-expanded={isOpen} onClick={onToggle}>
      <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
    </button>
  );
}
