import type { HookComponent } from '../../../shared/contract/hooks';
import type { ListBundles } from '../../core/bundles';
import type { Extension } from '../../core/extensions';
import type { Feature } from '../../core/feature';
import type { Storage } from '../../core/log/storage';
import type { Views } from '../../core/views';
import type { Workspace } from '../../core/workspace/workspace';
import type { Hooks } from './hooks';

export interface Parts {
  workspace: Workspace;
  storage: Storage;
  views: Views;
  listBundles: ListBundles;
  extensions(): Extension[];
  /** Shows a notification. */
  inform(message: string): void;
  /** The same, with the way to the dialog that manages the hooks. */
  warn(message: string): void;
}

/** Declarative lifecycle hooks. It has no tools, so that only the user can decide on them. */
export function hooksFeature(parts: Parts): Feature & { enabled(): Promise<HookComponent[]> } {
  let loaded: Promise<Hooks> | undefined;
  const hooks = () => (loaded ??= import('./hooks').then(({ Hooks }) => new Hooks(parts)));
  return {
    enabled: async () => (await hooks()).enabled(),
    lifecycle: async (turn, moment) => (await hooks()).follow(turn, moment),
    handlers: {
      'hooks/list': async () => (await hooks()).list(),
      'hooks/enable': async ({ id, digest }) => (await hooks()).enable(id, digest),
      'hooks/disable': async ({ id }) => (await hooks()).disable(id),
      'hooks/reset': async () => (await hooks()).reset(),
    },
    slashCommands: [
      {
        name: 'hooks',
        description: 'List the lifecycle hooks, and what each does',
        run: ({ view }) => view.notify('view/open-dialog', { name: 'hooks' }),
      },
    ],
    commands: {
      'outrigger.manageHooks': () => parts.views.active().reveal('view/open-dialog', { name: 'manage-hooks' }),
    },
  };
}
