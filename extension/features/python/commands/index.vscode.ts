import * as vscode from 'vscode';
import { messageOf } from '../../../../shared/errors';
import { withoutLinks } from '../../../vscode/notifications';
import type { Artifact } from '../interpreter';
import type { PythonOperations } from '../operations';
import type { PythonParts } from '../operations/operation';
import { FileRunner } from './run-file.vscode';
import { ArtifactSaver } from './save.vscode';

export interface PythonCommands {
  runFile(target: unknown): Promise<void>;
  stopFile(): void;
  saveArtifact(): Promise<void>;
  saveAllArtifacts(): Promise<void>;
  reset(): Promise<void>;
  dispose(): void;
}

export function pythonCommands({ interpreter, edits }: PythonParts, operations: PythonOperations): PythonCommands {
  const runner = new FileRunner(operations, edits.workspace);
  const saver = new ArtifactSaver(operations, edits.workspace);
  const held = () => interpreter.environment().artifacts;

  async function offerToSave(artifacts: Artifact[]): Promise<void> {
    const isOne = artifacts.length === 1;
    const made = withoutLinks(`The run made ${isOne ? artifacts[0]!.name : `${artifacts.length} artifacts`}.`);
    if (!(await vscode.window.showInformationMessage(made, isOne ? 'Save…' : 'Save All…'))) return;
    await (isOne ? saver.saveOne(artifacts) : saver.saveAll(artifacts));
  }

  return {
    async runFile(target) {
      const artifacts = await runner.run(target);
      // The command is over, whether or not the offer is ever answered.
      if (artifacts.length > 0) offerToSave(artifacts).catch(showError);
    },
    stopFile: () => runner.stop(),
    saveArtifact: () => saver.saveOne(held()),
    saveAllArtifacts: () => saver.saveAll(held()),
    async reset() {
      const options = {
        modal: true,
        detail: 'Its artifacts are dropped. Those that you have saved stay in the workspace.',
      };
      if (held().length > 0 && !(await vscode.window.showWarningMessage('Reset Python?', options, 'Reset'))) return;
      interpreter.reset();
      void vscode.window.showInformationMessage('Python was reset. The next run starts clean.');
    },
    dispose: () => runner.dispose(),
  };
}

function showError(error: unknown): void {
  void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
}
