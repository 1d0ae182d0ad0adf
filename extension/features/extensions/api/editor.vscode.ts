import * as vscode from 'vscode';
import type { OutriggerApi } from '../../../../api/outrigger';
import type { Storage } from '../../../core/log/storage';
import type { Views } from '../../../core/views';
import { installedExtensions } from '../../../vscode/extensions';
import { withoutLinks } from '../../../vscode/notifications';
import { Access, type Identity } from './access';
import { getApi, type ApiParts } from './api';
import type { ApiModels } from './profiles';

export interface EditorApiParts {
  models: ApiModels;
  /** Shared by all workspaces. */
  globalStorage: Storage;
  views: Views;
  loadPythonApi(): Promise<ApiParts['pythonFor']>;
  logError(error: unknown): void;
}

interface EditorApi {
  access: Access;
  getApi(version: unknown, caller: unknown): Promise<OutriggerApi>;
}

const ALLOW = 'Allow';
const REFUSE = 'Don’t Allow';
const TERMS =
  'It can then send requests to your model servers at your cost, in any workspace. It is not given your keys. ' +
  'To see its usage or revoke this, run Outrigger: Manage Model Access.';

export function editorApi({ models, globalStorage, views, loadPythonApi, logError }: EditorApiParts): EditorApi {
  const onChange = () => views.all().forEach((view) => view.notify('extensions/changed', {}));
  const access = new Access({ storage: globalStorage, askUser, onChange, logError });
  const parts = { models, access, logError, extensions: installedExtensions };
  return {
    access,
    getApi: async (version, caller) => getApi({ ...parts, pythonFor: await loadPythonApi() }, version, caller),
  };
}

async function askUser({ id, name }: Identity): Promise<boolean | undefined> {
  const question = withoutLinks(`Let the extension ${name} (${id}) use your Outrigger models?`);
  // The first button has the focus, and the dialog may open while the user is typing.
  const choice = await vscode.window.showWarningMessage(question, { modal: true, detail: TERMS }, REFUSE, ALLOW);
  return choice && choice === ALLOW;
}
