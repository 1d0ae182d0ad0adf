import { waitsForUser } from '../../../shared/chats';
import type { Selection } from '../../../shared/models';
import type { Chats } from '../../core/chat/chats';
import type { ChatsOnScreen } from '../../core/chat/on-screen';

export interface Parts {
  chats: Pick<Chats, 'listen'>;
  onScreen: ChatsOnScreen;
  /** Contacts nothing. Throws when the model is not set up. */
  labelOf(selection: Selection): string;
}

export interface Shown {
  model: string;
  /** Such as "Review waiting". */
  waiting?: string;
}

interface Followed {
  /** For a change to the profiles. */
  refresh(): void;
  /** The current chat if it waits, or else the one that has waited longest. */
  waitingChat(): string | undefined;
}

/** Follows the current chat's model, and the chats that wait for the user. It only listens, and so loads none. */
export function followChats({ chats, onScreen, labelOf }: Parts, show: (shown: Shown) => void): Followed {
  const waiting = new Map<string, string>();
  const model = () => onScreen.current()?.log.state.selection.model;
  let last: string | undefined;

  function refresh(): void {
    const [kind] = waiting.values();
    const subject = waiting.size > 1 ? `${waiting.size} chats` : kind === 'approval' ? 'Review' : 'Question';
    show({ model: label(), waiting: kind && `${subject} waiting` });
  }

  function label(): string {
    try {
      return labelOf({ model: model() });
    } catch {
      // The chat names the cause.
      return 'No model';
    }
  }

  /** A run posts many statuses a second, and finding a label reads the settings. */
  function update(): void {
    const state = JSON.stringify([model(), ...waiting]);
    if (state !== last) refresh();
    last = state;
  }

  chats.listen({
    status({ id, activity }) {
      if (waitsForUser(activity)) waiting.set(id, activity.kind);
      else waiting.delete(id);
      update();
    },
  });
  onScreen.onChange(update);
  update();
  return {
    refresh,
    waitingChat: () => [onScreen.current()?.id, ...waiting.keys()].find((id) => id && waiting.has(id)),
  };
}
