import * as vscode from 'vscode';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import { setting } from '../../vscode/settings';
import { attachmentsFeature, offer } from '.';
import { watchExecutions } from './executions.vscode';
import type { Editor, Execution, Parts } from './parts';

type Dependencies = Omit<Parts, 'editor' | 'mostTokens'> & Pick<Editor, 'activePlace' | 'showText'> & { views: Views };

export function attachmentsInEditor(parts: Dependencies): Feature {
  const kept: Execution[] = [];
  const feature = attachmentsFeature(async () => {
    const editor = (await import('./editor.vscode')).editorWith({ ...parts, executions: () => kept });
    return (await import('./service')).createService({
      ...parts,
      editor,
      mostTokens: () => setting('attachments.maxTokens'),
    });
  });
  async function add(...targets: Parameters<typeof offer>[1]): Promise<void> {
    const view = parts.views.active();
    await offer(view, targets);
    await view.reveal('view/focus-composer', {});
  }
  return {
    ...feature,
    commands: {
      'outrigger.addToChat': () => add(parts.activePlace() ?? { source: 'file' }),
      // The Explorer passes all that is selected as its second argument.
      'outrigger.addFilesToChat': (clicked, selected) => {
        const uris = (Array.isArray(selected) ? selected : [clicked]).filter((uri) => uri instanceof vscode.Uri);
        return add(...uris.map((uri) => ({ uri: uri.toString() })));
      },
    },
    disposables: watchExecutions(kept),
  };
}
