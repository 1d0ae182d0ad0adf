import { Fragment, type ReactNode } from 'react';
import './facts.css';
import { RevealedText } from './revealed-text';

/** Named values, each shown whole and exactly. One that is undefined is left out. */
export function Facts({ facts }: { facts: Record<string, string | undefined> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts).map(
        ([name, text]) =>
          text !== undefined && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>
                <RevealedText text={text} />
              </dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
