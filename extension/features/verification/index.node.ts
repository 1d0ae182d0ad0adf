import type { Turn } from '../../core/agent/turn';
import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import { readTurnEvents } from './turn-events';

interface Host {
  edits: Edits;
  chats: Pick<Chats, 'logOf'>;
  isOn(): boolean;
  timeoutSeconds(): number;
}

/** Checks the edits of a turn when the model has answered. */
export function verificationFeature({ edits, chats, isOn, timeoutSeconds }: Host): Feature {
  async function check(turn: Turn): Promise<boolean> {
    if (!isOn()) return false;
    const log = await chats.logOf(turn.chatId);
    if (!(await readTurnEvents(log)).some((event) => event.type === 'call-ended' && event.changeId)) return false;
    const [{ verify }, { localMachine }] = await Promise.all([import('./verify'), import('./machine.node')]);
    return verify({
      turn,
      log,
      edits,
      timeoutSeconds: timeoutSeconds(),
      machine: await localMachine(edits.workspace),
    });
  }
  return { answerChecks: [check] };
}
