import { useEffect, useId, useRef, useState, type ReactNode, type RefObject } from 'react';
import type { ListedCommand } from '../../../../shared/contract/processes';
import { formatDuration } from '../../../components/duration';
import { useFocusHeir } from '../../../components/focus';
import { Icon } from '../../../components/icon';
import { IconButton } from '../../../components/icon-button';
import { announce } from '../../../components/live-region';
import { RevealedText } from '../../../components/revealed-text';
import type { Work } from '../../../components/use-work';
import { rpc } from '../../../shell/rpc';
import { LiveOutput } from './live-output';

interface EntryProps {
  chatId: string;
  command: ListedCommand;
  listedAt: number;
  startsOpen: boolean;
  work: Work;
  /** Takes the focus when the entry goes. */
  heir: RefObject<HTMLElement | null>;
}

export function CommandEntry({ chatId, command, listedAt, startsOpen, work, heir }: EntryProps): ReactNode {
  const { serial, state, cwd, sandbox, addresses, milliseconds } = command;
  const [isOpen, setOpen] = useState(startsOpen);
  const entry = useFocusHeir<HTMLLIElement>(heir);
  const toggle = useRef<HTMLButtonElement>(null);
  const stateId = useId();
  const { icon, text, tone } = standingOf(command);
  const name = command.command.slice(0, 60);
  const isLive = state !== 'ended';
  // The transcript speaks of foreground commands.
  useAnnouncedChange(command.isBackground && !isLive ? `${name}: ${text}.` : undefined);

  return (
    <li ref={entry} className="terminal-entry">
      <div className="terminal-entry-head">
        <button
          ref={toggle}
          type="button"
          className="terminal-toggle"
          aria-expanded={isOpen}
          aria-describedby={stateId}
          onClick={() => setOpen(!isOpen)}
        >
          <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
          <code>
            <RevealedText text={command.command} />
          </code>
        </button>
        {isLive && (
          <WhileLive heir={toggle}>
            <IconButton
              icon="stop-circle"
              label={`Stop ${name}`}
              title="Stop"
              aria-disabled={state === 'stopping' || undefined}
              onClick={() => work.start(() => rpc.request('processes/stop', { chatId, serial }))}
            />
          </WhileLive>
        )}
        <IconButton
          icon="go-to-file"
          label={`Open the output of ${name}`}
          title="Open output in an editor"
          onClick={() => work.start(() => rpc.request('processes/open-output', { chatId, serial }))}
        />
      </div>
      <div className="terminal-facts terminal-remark">
        <span id={stateId} className={`terminal-state terminal-state-${tone}`}>
          <Icon name={icon} />
          {text}
        </span>
        {isLive ? <Clock startedAt={listedAt - milliseconds} /> : <span>{formatDuration(milliseconds)}</span>}
        {command.isBackground && <span>Background</span>}
        {sandbox === 'off' && <span>Not sandboxed</span>}
        {cwd !== '.' && cwd !== '' && <span>in {cwd}</span>}
        {addresses.map((address) => (
          <WhileLive key={address} heir={toggle}>
            <a href={address} rel="noreferrer">
              {address}
            </a>
          </WhileLive>
        ))}
      </div>
      {isOpen && <LiveOutput {...{ chatId, serial, isLive, name }} />}
    </li>
  );
}

function standingOf(command: ListedCommand): { icon: string; text: string; tone: 'live' | 'pass' | 'fail' | 'plain' } {
  const { state, isBackground, isReady, exitCode, endedBy } = command;
  if (state === 'stopping') return { icon: 'debug-stop', text: 'Stopping', tone: 'plain' };
  if (state === 'running') {
    const readiness = isReady ? 'Ready' : 'Started, readiness not confirmed';
    return { icon: 'circle-filled', text: isBackground ? readiness : 'Running', tone: isReady ? 'pass' : 'live' };
  }
  if (endedBy === 'stop') return { icon: 'debug-stop', text: 'Stopped', tone: 'plain' };
  if (endedBy === 'deadline') return { icon: 'error', text: 'Timed out', tone: 'fail' };
  if (exitCode === undefined) return { icon: 'error', text: 'Ended without an exit code', tone: 'fail' };
  return {
    text: `Exit code ${exitCode}`,
    ...(exitCode ? { icon: 'error', tone: 'fail' } : { icon: 'check', tone: 'pass' }),
  };
}

/** Says the news when it comes, but not what was already so on opening. */
function useAnnouncedChange(news: string | undefined): void {
  const [oldNews] = useState(news);
  useEffect(() => {
    if (news && news !== oldNews) announce(news);
  }, [news, oldNews]);
}

/** A control that goes when its command ends. */
function WhileLive({ heir, children }: { heir: RefObject<HTMLElement | null>; children: ReactNode }): ReactNode {
  const ref = useFocusHeir<HTMLSpanElement>(heir);
  return <span ref={ref}>{children}</span>;
}

function Clock({ startedAt }: { startedAt: number }): ReactNode {
  const [now, setNow] = useState(() => performance.now());
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(Math.round((now - startedAt) / 1000), 0);
  return <span>{seconds < 60 ? `${seconds} s` : formatDuration(seconds * 1000)}</span>;
}
