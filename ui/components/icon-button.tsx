import type { ComponentProps, ReactNode } from 'react';
import { Icon } from './icon';

interface IconButtonProps extends Omit<ComponentProps<'button'>, 'children'> {
  /** A codicon's name. */
  icon: string;
  /** The accessible name, and the tooltip unless `title` says more. */
  label: string;
}

export function IconButton({ icon, label, className = '', ...rest }: IconButtonProps): ReactNode {
  return (
    <button type="button" className={`icon-button ${className}`} aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}
