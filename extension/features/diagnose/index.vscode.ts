import type { ExtensionContext } from 'vscode';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { Diagnoses, Parts } from './diagnoses';
import type { Host } from './editor.vscode';

const dialog = { name: 'diagnose' };

export function diagnoseFeature(context: ExtensionContext, host: Host, views: Views, parts: Parts): Feature {
  let loading: Promise<Diagnoses> | undefined;
  const load = () => (loading ??= import('./editor.vscode').then((it) => it.diagnosesIn(context, host, parts)));
  return {
    handlers: {
      'diagnose/run': async (params, view) => (await load()).run(params, view),
      'diagnose/cancel': async (_, view) => (await load()).cancel(view),
      'diagnose/act': async ({ id }, view) => (await load()).act(id, view),
    },
    slashCommands: [
      {
        name: 'diagnose',
        description: 'Check this setup, and show the fixes',
        run: ({ view }) => view.notify('view/open-dialog', dialog),
      },
    ],
    commands: { 'outrigger.diagnose': () => views.active().reveal('view/open-dialog', dialog) },
  };
}
