import type { ChatStatus } from '../../../shared/chats';
import type { ProviderKind, Selection } from '../../../shared/models';
import type { ModelSettings } from '../../providers/provider';
import type { Engine } from './engine';

/** Throws when the selection names no usable model. */
export type ModelOf = (selection: Selection) => { server: { provider: ProviderKind }; settings: ModelSettings };

/** Frees the loaded model when a chat chooses another, or starts a turn with another. Only looking at a chat does not. */
export function unloadOnSwitch(engine: Pick<Engine, 'unloadUnless'>, modelOf: ModelOf): (status: ChatStatus) => void {
  const chosen = new Map<string, string | undefined>();
  return ({ id, selection, activity }) => {
    const hasSwitched = chosen.get(id) !== selection.model;
    chosen.set(id, selection.model);
    if (!hasSwitched && activity.kind !== 'preparing') return;
    try {
      const { server, settings } = modelOf(selection);
      engine.unloadUnless(server.provider, settings);
    } catch {
      // No model starts, so none needs the memory. The chat reports its own problem.
    }
  };
}
