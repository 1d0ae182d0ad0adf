import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { McpServerInfo } from '../../../shared/mcp';
import { Button } from '../../components/button';
import { Facts } from '../../components/facts';
import { Icon } from '../../components/icon';
import { LinkButton } from '../../components/link-button';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import { offersOf, riskOf, STATES } from './wording';

export function ServerView({ server }: { server: McpServerInfo }): ReactNode {
  const { id, name, file, state, facts, digest, problem, identity, counts, log, keeps, needsMoreScope } = server;
  const { label, icon } = STATES[state];
  const step = needsMoreScope ? 'needs-sign-in' : state;
  const { connect } = STATES[step];
  const work = useWork();
  const section = useRef<HTMLElement>(null);
  const wasUsed = useRef(false);
  const [probed, setProbed] = useState<string>();
  // A file can change under the eyes of someone about to allow it.
  const [seenDigest, setSeenDigest] = useState(digest);
  const isAsking = state === 'needs-consent' || state === 'refused';
  const hasChanged = isAsking && digest !== seenDigest;

  useEffect(() => {
    if (!wasUsed.current) return;
    // The button that was pressed may be gone.
    if (document.activeElement === document.body) section.current?.focus();
  }, [state, keeps, hasChanged]);
  useEffect(() => void (wasUsed.current && announce(`${name}: ${label}.`)), [name, label]);

  async function probe(): Promise<void> {
    const news = `It answered in ${await rpc.request('mcp/probe', { id })} ms.`;
    setProbed(news);
    announce(news);
  }

  const action = (text: string, run: () => Promise<unknown>, isMain = false) => (
    <Button
      secondary={!isMain}
      aria-label={`${text}: ${name}`}
      onClick={({ detail }) => {
        // The second half of a double click would land on the button that takes this one's place.
        if (detail > 1) return;
        wasUsed.current = true;
        setProbed(undefined);
        work.start(run);
      }}
    >
      {text}
    </Button>
  );

  return (
    <section ref={section} className="mcp-server" aria-label={file ? `${name}, in ${file}` : name} tabIndex={-1}>
      <div className="mcp-heading">
        <h3>{name}</h3>
        <span className={`mcp-state mcp-state-${state}`}>
          <Icon name={icon} /> {label}
        </span>
      </div>
      <LinkButton title="Open where it is defined" onClick={() => work.start(() => rpc.request('mcp/open', { id }))}>
        {file ?? 'User settings'}
      </LinkButton>
      <Facts facts={{ ...facts, Server: identity, Offers: counts && offersOf(counts) }} />
      {problem && <Note kind="warning">{problem}</Note>}
      {isAsking && <p className="mcp-aside">{riskOf(server)}</p>}
      {hasChanged && <Note kind="warning">It changed while this dialog was open. Read it again.</Note>}
      {log && (
        <details>
          <summary>Log</summary>
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
          <pre tabIndex={0}>{log}</pre>
        </details>
      )}
      {work.problem && <Note kind="error">{work.problem}</Note>}
      {probed && state === 'ready' && <Note kind="pass">{probed}</Note>}
      <div className="button-row">
        {hasChanged && action('I have read it', async () => setSeenDigest(digest))}
        {isAsking && !hasChanged && digest && action('Allow', () => rpc.request('mcp/allow', { id, digest }), true)}
        {state === 'needs-consent' && action('Refuse', () => rpc.request('mcp/refuse', { id }))}
        {connect &&
          action(connect, () => rpc.request('mcp/connect', { id }), step !== 'ready' && step !== 'connecting')}
        {state === 'ready' && action('Probe', probe)}
        {keeps && action(keeps === 'inputs' ? 'Forget values' : 'Sign out', () => rpc.request('mcp/sign-out', { id }))}
        {file && connect && action('Withdraw consent', () => rpc.request('mcp/refuse', { id }))}
      </div>
    </section>
  );
}
