import type { Effort, ModelChoice, Selection } from '../../../shared/models';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { useCatalog } from './catalog';

/** What the chat on screen runs with. `effort` is missing where the model has no such control. */
export function useCurrentModel(): { id?: string; choice?: ModelChoice; effort?: Effort } {
  const catalog = useCatalog();
  const model = useChat((state) => state.chat?.selection.model);
  const effort = useChat((state) => state.chat?.selection.effort);
  if (!catalog) return {};
  const id = model ?? catalog.defaultModel;
  const choice = catalog.choices.find((candidate) => candidate.id === id);
  // The chat's own shows even where the model no longer offers it, so that it can be changed.
  if (choice?.efforts.length) return { id, choice, effort: effort ?? choice.defaultEffort };
  return { id, choice, effort: effort === 'auto' ? undefined : effort };
}

export function selectModel(choice: ModelChoice): void {
  select(({ effort }) => ({ model: choice.id, effort: keepIfOffered(effort, choice) }));
}

export function selectEffort(effort: Effort): void {
  select(({ model }) => ({ model, effort }));
}

function keepIfOffered(effort: Effort | undefined, { efforts }: ModelChoice): Effort | undefined {
  return efforts.find((offered) => offered === effort);
}

function select(change: (selection: Selection) => Selection): void {
  const { chat } = useChat.getState();
  if (chat) rpc.request('chat/select', { chatId: chat.id, selection: change(chat.selection) }).catch(reportProblem);
}
