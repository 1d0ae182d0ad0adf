import type { BackgroundProcess } from './background-process.node';
import { howItEnded, nameOf } from './wording';

const REPORTED_CHARACTERS: number = 8000;

export interface Standing {
  /** For the model. */
  sentence: string;
  /** For the card, which is read long after, and so speaks of the past. */
  summary: string;
}

/** What is known of a process, and on what evidence. Look at it first. */
export function standingOf({ id, listed, watch, blocked, takenPorts }: BackgroundProcess): Standing {
  const name = nameOf({ id, command: listed.command.card.command });
  const { state, isReady, addresses } = listed.summary;
  if (listed.ending) {
    const ending = howItEnded(listed.ending);
    const summary = ending.charAt(0).toUpperCase() + ending.slice(1);
    return { sentence: `${name} ${ending}.${blocked ? ` ${blocked}` : ''}`, summary };
  }
  if (state === 'stopping')
    return { sentence: `${name} is stopping, and has not exited yet.`, summary: 'Was stopping' };

  const evidence = [
    addresses.length > 0 ? `Accepts connections at: ${addresses.join(' ')}` : 'No port of its own accepts connections.',
    takenPorts.length > 0 &&
      `Another program on this machine holds port ${takenPorts.join(', ')}, so it cannot be reached there. Use another port.`,
    watch && `${JSON.stringify(watch.text)} ${watch.hasAppeared ? 'has appeared' : 'has not appeared'} in its output.`,
  ];
  const sentence = `${name} ${isReady ? 'is ready' : 'has started, readiness not confirmed'}.\n${evidence.filter(Boolean).join('\n')}`;
  if (!isReady) return { sentence, summary: 'Started, readiness not confirmed' };
  const [address] = addresses;
  return { sentence, summary: address ? `Was ready on port ${new URL(address).port || 80}` : 'Was ready' };
}

/** The end of what it has printed since this was last asked. */
export function takeNewOutput(from: BackgroundProcess): string {
  const { output } = from.listed.command;
  const unread = output.byteCount - from.readTo;
  const text = output.tail(REPORTED_CHARACTERS, from.readTo);
  const isFirst = from.readTo === 0;
  from.readTo = output.byteCount;
  if (!text) return isFirst ? '(no output)' : '(no new output)';
  const heading = isFirst ? 'Output' : 'Output since you last looked';
  return `${heading}${unread > REPORTED_CHARACTERS ? ` (the end of ${unread} bytes)` : ''}:\n${text}`;
}
