import * as vscode from 'vscode';
import { byteSize } from '../../../../shared/amounts';
import type { Workspace } from '../../../core/workspace/workspace';
import { withoutLinks } from '../../../vscode/notifications';
import type { Artifact } from '../interpreter';
import { propose } from '../lending/proposal';
import type { PythonOperations } from '../operations';
import { assertTrusted } from '../operations/operation';
import type { SaveInput } from '../operations/save';
import { destinationsIn } from './destinations';

/** The two Save commands. */
export class ArtifactSaver {
  constructor(
    private readonly operations: PythonOperations,
    private readonly workspace: Workspace,
  ) {}

  async saveOne(artifacts: Artifact[]): Promise<void> {
    this.assertCanSave(artifacts);
    const artifact = artifacts.length === 1 ? artifacts[0] : await pick(artifacts);
    if (!artifact) return;
    const workspacePath = await this.askPath(
      `Save ${artifact.name}`,
      'The file’s path in the workspace.',
      artifact.name,
    );
    if (workspacePath) await this.save([{ artifactId: artifact.id, workspacePath }]);
  }

  async saveAll(artifacts: Artifact[]): Promise<void> {
    this.assertCanSave(artifacts);
    const folder = await this.askPath('Save All Artifacts', 'The folder’s path in the workspace.', 'artifacts');
    if (folder) await this.save(destinationsIn(folder, artifacts));
  }

  private assertCanSave(artifacts: Artifact[]): void {
    assertTrusted(this.workspace, 'Saving an artifact');
    if (this.workspace.folders().length === 0) throw new Error('Open a folder to save an artifact in it.');
    if (artifacts.length === 0)
      throw new Error('Python holds no artifact. A run makes one with browser_python.artifact.');
  }

  private async askPath(title: string, prompt: string, name: string): Promise<string | undefined> {
    const folders = this.workspace.folders();
    const value = folders.length > 1 ? `${folders[0]!.name}/${name}` : name;
    const validateInput = (path: string) => (path.trim() ? undefined : 'Enter a path.');
    return (await vscode.window.showInputBox({ title, prompt, value, validateInput, ignoreFocusOut: true }))?.trim();
  }

  /** It is prepared with `overwrite`, so that the user is asked about the very files that will be replaced. */
  private async save(artifacts: SaveInput['artifacts']): Promise<void> {
    const proposal = await propose(this.operations.saveArtifacts, { artifacts, overwrite: true }, 'editor');
    const { title, cautions, details, changes } = proposal;
    const replaces = changes.some(({ before }) => before !== undefined);
    if (replaces || cautions.length > 0) {
      const options = { modal: true, detail: [...cautions, ...details].join('\n') };
      if (!(await vscode.window.showWarningMessage(withoutLinks(`${title}?`), options, replaces ? 'Replace' : 'Save')))
        return;
    }
    const { saved } = await proposal.run();
    const what = saved.length === 1 ? saved[0]!.path : `${saved.length} artifacts`;
    void vscode.window.showInformationMessage(withoutLinks(`Saved ${what}.`));
  }
}

async function pick(artifacts: Artifact[]): Promise<Artifact | undefined> {
  const items = artifacts.toReversed().map((artifact) => ({
    label: artifact.name,
    description: `${artifact.mediaType}, ${byteSize(artifact.size)}`,
    artifact,
  }));
  return (await vscode.window.showQuickPick(items, { placeHolder: 'The artifact to save, the newest first' }))
    ?.artifact;
}
