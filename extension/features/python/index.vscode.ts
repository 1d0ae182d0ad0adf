import * as vscode from 'vscode';
import type { PythonApi } from '../../../api/outrigger';
import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';
import type { StartWorker } from './runtime/worker-port';

interface Parts {
  edits: Edits;
  chats: Chats;
  loadWorker(): Promise<StartWorker>;
}

export interface PythonFeature extends Feature {
  /** What each other extension gets as `api.python`. */
  loadApi(): Promise<(callerId: string) => PythonApi>;
}

/** The manifest declares each as `python_NAME`. */
const LENT_TOOLS = ['environment', 'run_code', 'run_file', 'install_packages', 'save_artifacts', 'reset'];

export function pythonFeature({ edits, chats, loadWorker }: Parts): PythonFeature {
  const load = async () => (await import('./editor.vscode')).editorPython(edits, await loadWorker());
  let loaded: ReturnType<typeof load> | undefined;
  const python = () => (loaded ??= load());

  const lend = (name: string) =>
    vscode.lm.registerTool(`python_${name}`, {
      prepareInvocation: async (...given) => (await python()).lentTool(name).prepareInvocation(...given),
      invoke: async (...given) => (await python()).lentTool(name).invoke(...given),
    });

  return {
    loadApi: async () => (await python()).apiFor,
    tools: async () => (await import('./tools')).pythonTools((await python()).parts),
    handlers: {
      'python/saveArtifact': async (params) =>
        (await import('./tools/save-from-card')).saveFromCard({ edits, chats }, params),
    },
    commands: {
      'outrigger.runPythonFile': async (target) => (await python()).commands.runFile(target),
      'outrigger.stopPythonFile': async () => (await loaded)?.commands.stopFile(),
      'outrigger.saveArtifact': async () => (await python()).commands.saveArtifact(),
      'outrigger.saveAllArtifacts': async () => (await python()).commands.saveAllArtifacts(),
      'outrigger.resetPython': async () => (await python()).commands.reset(),
    },
    disposables: [...LENT_TOOLS.map(lend), { dispose: async () => (await loaded)?.dispose() }],
  };
}
