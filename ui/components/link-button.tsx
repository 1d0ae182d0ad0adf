import type { ComponentProps, ReactNode } from 'react';
import './link-button.css';

/** A lesser action, drawn as a link. */
export function LinkButton(props: ComponentProps<'button'>): ReactNode {
  return <button type="button" className="link-button" {...props} />;
}
