import * as vscode from 'vscode';
import { messageOf } from '../../../shared/errors';
import { withoutLinks } from '../../vscode/notifications';
import { rawSetting, setting } from '../../vscode/settings';
import { secretFor, secretNameOf, storedOwners, type Owner } from './credentials';
import { destinationOf } from './destination';
import { telemetrySettings } from './settings';

const nounOf = ({ kind }: Owner) => (kind === 'langsmith' ? 'LangSmith API key' : 'OTLP headers');
const tell = (message: string) => void vscode.window.showInformationMessage(withoutLinks(message));

/** Stores credentials for the destination in the settings, or removes those of any. */
export async function configureCredentials(secrets: vscode.SecretStorage): Promise<void> {
  const removals = (await storedOwners(secrets)).map((owner) => ({
    label: `Remove the ${nounOf(owner)}`,
    description: owner.origin,
    owner,
  }));
  if (removals.length === 0) return store(secrets);
  const storing = { label: 'Store credentials for the current destination', owner: undefined };
  const choice = await vscode.window.showQuickPick([storing, ...removals], { title: 'Telemetry credentials' });
  if (!choice) return;
  if (!choice.owner) return store(secrets);
  await secrets.delete(secretNameOf(choice.owner));
  tell(`Removed the ${nounOf(choice.owner)} for ${choice.owner.origin}.`);
}

async function store(secrets: vscode.SecretStorage): Promise<void> {
  const destination = destinationOf(telemetrySettings(rawSetting));
  const typed = await vscode.window.showInputBox({
    title: `${nounOf(destination)} for ${destination.origin}`,
    prompt: `Kept in VS Code’s secret storage, and sent only to ${destination.origin}.`,
    placeHolder: destination.kind === 'custom' ? 'authorization=Bearer TOKEN,x-team=NAME' : undefined,
    password: true,
    ignoreFocusOut: true,
    validateInput(text) {
      try {
        return void (text && secretFor(destination, text));
      } catch (error) {
        return messageOf(error);
      }
    },
  });
  if (!typed) return;
  await secrets.store(secretNameOf(destination), secretFor(destination, typed));
  const next =
    setting('telemetry.exporter') === 'none' ? ' To start, set outrigger.telemetry.exporter to otlp-http.' : '';
  tell(`Stored the ${nounOf(destination)} for ${destination.origin}.${next}`);
}
