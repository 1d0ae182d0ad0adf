import { Fragment, type ReactNode } from 'react';
import type { HookComponent } from '../../../shared/contract/hooks';
import type { Hook, HookEvent } from '../../../shared/hooks';
import { Note } from '../../components/note';
import { RevealedText } from '../../components/revealed-text';

const EVENTS: Record<HookEvent, string> = {
  chatStart: 'When a chat starts',
  messageSent: 'When you send a message',
  toolEnd: 'After a call',
  compactionEnd: 'After a compaction',
  turnEnd: 'When the model has answered',
};

const either = new Intl.ListFormat('en', { type: 'disjunction' });

export function titleOf({ origin, path }: HookComponent): string {
  return `${origin}: ${path}`;
}

/** All that a component would do, whole, and with every invisible character spelled out. `children` come after it. */
export function ComponentView({ component, children }: { component: HookComponent; children: ReactNode }): ReactNode {
  const { origin, path, state, digest, description, hooks, problems } = component;
  return (
    <section className="hook-component" aria-label={titleOf(component)}>
      <div className="hook-heading">
        <h3>
          <RevealedText text={origin} />{' '}
          <span className="hooks-aside">
            <RevealedText text={path} />
          </span>
        </h3>
        <span className={`hook-state hook-state-${state}`}>
          {state === 'on' ? 'On' : digest ? 'Off' : 'Unavailable'}
        </span>
      </div>
      {state === 'lapsed' && digest && <Note kind="warning">These hooks have changed since you enabled them.</Note>}
      {description && <Lines text={description} />}
      {hooks.map((hook, index) => (
        <HookView key={index} hook={hook} />
      ))}
      {problems.map((text) => (
        <Note key={text} kind="warning">
          <RevealedText text={text} />
        </Note>
      ))}
      {digest && <p className="hooks-aside hook-digest">Digest {digest}</p>}
      {children}
    </section>
  );
}

function HookView({ hook }: { hook: Hook }): ReactNode {
  const { name, on, tools, outcomes, context, metadata, notify, compact } = hook;
  const ofTools = tools ? ` of ${either.format(tools)}` : '';
  const thatEnded = outcomes
    ? ` that ${either.format(outcomes.map((each) => (each === 'denied' ? 'was denied' : each)))}`
    : '';
  const effects = {
    'Tells the model': context,
    'Gives the model metadata': metadata && JSON.stringify(metadata),
    'Notifies you': notify,
    'Asks for a compaction': compact && `If the request takes more than ${compact.abovePercent}% of the usable window`,
  };
  return (
    <div className="hook">
      <h4>
        <RevealedText text={name} />
      </h4>
      <p>{EVENTS[on] + ofTools + thatEnded}</p>
      <dl>
        {Object.entries(effects).map(
          ([effect, text]) =>
            text && (
              <Fragment key={effect}>
                <dt className="hooks-aside">{effect}</dt>
                <dd>
                  <Lines text={text} />
                </dd>
              </Fragment>
            ),
        )}
      </dl>
    </div>
  );
}

/** Blank lines take no room, so they cannot push the rest of a text out of sight. */
function Lines({ text }: { text: string }): ReactNode {
  return text.split('\n').map((line, index) => (
    <p key={index}>
      <RevealedText text={line} />
    </p>
  ));
}
