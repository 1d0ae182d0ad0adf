import type { Effort, ModelChoice, Selection } from '../../../shared/models';
import { useChat } from '../../shell/chat-store';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { useCatalog } from './catalog';

export const effortLabels: Record<Effort, string> = {
  auto: 'Auto',
  none: 'None',
  minimal: 'Minimal',
  low: 'Low',
  medium: 'Medium',
  high: 'High',
  xhigh: 'Extra high',
  max: 'Max',
};

/** What the chat on screen runs with. `effort` is missing where the model has no such control. */
export function useCurrentModel(): { id?: string; choice?: ModelChoice; effort?: Effort } {
  const catalog = useCatalog();
  const model = useChat((state) => state.chat?.selection.model);
  const effort = useChat((state) => state.chat?.selection.effort);
  if (!catalog) return {};
  const id = model ?? catalog.defaultModel;
  const choice = catalog.choices.find((candidate) => candidate.id === id);
  if (!choice?.efforts.length) return { id, choice };
  return { id, choice, effort: keepIfOffered(effort, choice) ?? choice.defaultEffort };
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
