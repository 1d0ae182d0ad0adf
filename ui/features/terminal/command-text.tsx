import { Fragment, type ReactNode } from 'react';
import { RevealedText } from '../../components/revealed-text';

/** A command with nothing in it unseen. A line break is marked, since a long line also wraps. */
export function CommandText({ text }: { text: string }): ReactNode {
  return text.split('\n').map((line, position) => (
    <Fragment key={position}>
      {position > 0 && <span className="command-break">{'\n'}</span>}
      <RevealedText text={line} />
    </Fragment>
  ));
}
