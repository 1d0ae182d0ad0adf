import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { Diagnoses } from './diagnoses';
import type { Editor } from './editor';

export interface Parts {
  chats: Chats;
  views: Views;
  /** All of them. Those with `healthChecks` are asked. */
  features(): Feature[];
  loadEditor(): Promise<Editor>;
}

const dialog = { name: 'diagnose' };

export function diagnoseFeature(parts: Parts): Feature {
  let loading: Promise<Diagnoses> | undefined;
  const load = () => (loading ??= import('./diagnoses').then(({ Diagnoses }) => new Diagnoses(parts)));
  return {
    handlers: {
      'diagnose/run': async (params, view) => (await load()).run(params, view),
      'diagnose/cancel': async (_, view) => (await load()).cancel(view),
      'diagnose/act': async ({ id }, view) => (await load()).act(id, view),
    },
    slashCommands: [
      {
        name: 'diagnose',
        description: 'Check this setup, and show how to fix it',
        run: ({ view }) => view.notify('view/open-dialog', dialog),
      },
    ],
    commands: { 'outrigger.diagnose': () => parts.views.active().reveal('view/open-dialog', dialog) },
  };
}
