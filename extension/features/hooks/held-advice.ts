import type { HookComponent } from '../../../shared/contract/hooks';
import type { Hook } from '../../../shared/hooks';
import type { Conversation } from '../../core/agent/conversation';
import { HOOK_KEY } from '../../core/agent/entries';
import type { Turn } from '../../core/agent/turn';

const WITHDRAWAL_KEY = `${HOOK_KEY}withdrawn:`;
/** After the turn's row and the checkpoint's comes what `hookId` gives. */
const ADVICE_KEY = new RegExp(
  `^${HOOK_KEY}-?\\d+:\\d*:(?<id>(?<on>\\w+):\\d+:(?<digest>\\w+):(?<componentId>.+))$`,
  's',
);

/** What a hook has told the model since the last checkpoint. It is read from the log, so it outlasts a reload. */
export interface Advice {
  key: string;
  text: string;
  id: string;
  on: string;
  digest: string;
  componentId: string;
  isWithdrawn: boolean;
}

export function hookId({ on }: Hook, index: number, { digest, id }: HookComponent): string {
  return [on, index, digest, id].join(':');
}

export function turnPrefix(turnRow: number): string {
  return `${HOOK_KEY}${turnRow}:`;
}

export function adviceKey(turnRow: number, checkpointRow: number | undefined, id: string): string {
  return `${turnPrefix(turnRow)}${checkpointRow ?? ''}:${id}`;
}

export function heldAdvice({ events }: Conversation): Advice[] {
  const held: Advice[] = [];
  for (const event of events) {
    if (event.type !== 'context' || !event.key?.startsWith(HOOK_KEY)) continue;
    const { key, text } = event;
    const named = ADVICE_KEY.exec(key)?.groups as Pick<Advice, 'id' | 'on' | 'digest' | 'componentId'> | undefined;
    if (named) held.push({ ...named, key, text, isWithdrawn: false });
    else for (const advice of held) advice.isWithdrawn ||= key === WITHDRAWAL_KEY + advice.componentId;
  }
  return held;
}

/** One message for each component that is off, or is on with another text. What came before it stays as it was sent. */
export function withdrawStale(turn: Turn, components: HookComponent[]): void {
  const stale = heldAdvice(turn.conversation).filter(
    (advice) =>
      !advice.isWithdrawn &&
      !components.some(({ id, digest }) => id === advice.componentId && digest === advice.digest),
  );
  for (const [componentId, advice] of new Map(stale.map((each) => [each.componentId, each]))) {
    // It names the source, which may be gone by now.
    const [opening] = advice.text.split('\n');
    const text = `${opening}\nAll earlier advice and metadata from this source is withdrawn.\n</hook>`;
    const label = { kind: 'other', name: 'Hook advice, withdrawn' } as const;
    turn.record({ type: 'context', key: WITHDRAWAL_KEY + componentId, text, label });
  }
}

/** Advice that is meant to last comes back with its component, since its event does not come again. */
export function isOwed(held: Advice[], { on }: Hook, id: string, component: HookComponent): boolean {
  if (on !== 'chatStart' && on !== 'compactionEnd') return false;
  const alike = held.filter((advice) => advice.on === on && advice.componentId === component.id);
  return (
    alike.some(({ isWithdrawn }) => isWithdrawn) && !alike.some((advice) => advice.id === id && !advice.isWithdrawn)
  );
}
