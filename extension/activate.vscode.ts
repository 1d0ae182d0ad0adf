import * as vscode from 'vscode';
import type { OutriggerExports } from '../api/outrigger';
import { messageOf } from '../shared/errors';
import type { Feature } from './core/feature';
import { registerCommand } from './vscode/commands';
import { onEnvironmentChanged } from './vscode/environment';
import { withoutLinks } from './vscode/notifications';
import { followSettings } from './vscode/settings';
import type { Adapters } from './wiring/adapters';
import { listFeatures } from './wiring/features.vscode';
import { createServices, type Services } from './wiring/services.vscode';

interface Activated {
  /** For other extensions. */
  exports: OutriggerExports;
  /** To await before the host ends. */
  close(): Promise<void>;
}

/** Puts the product together. `ofHost` gives the features that only this host can run, or that say so on the other. */
export function activateWith(
  context: vscode.ExtensionContext,
  adapters: Adapters,
  ofHost: (services: Services) => Feature[],
): Activated {
  context.subscriptions.push(followSettings());
  const services = createServices(context, adapters);
  const { chats, edits, features, log, views } = services;
  const { list, exports } = listFeatures(services, ofHost);
  for (const feature of list) {
    features.add(feature);
    const commands = Object.entries(feature.commands ?? {}).map(([id, run]) => registerCommand(id, run));
    context.subscriptions.push(...commands, ...(feature.disposables ?? []));
  }
  context.subscriptions.push(log, ...views.register(), ...onEnvironmentChanged(services.onCommandsChanged));
  edits.recover().catch((error: unknown) => vscode.window.showErrorMessage(withoutLinks(messageOf(error))));
  log.info(`Started on the ${adapters.hostName} host.`);
  return { exports, close: async () => void (await Promise.all([chats, ...list].map((each) => each.flush?.()))) };
}
