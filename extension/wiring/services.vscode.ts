import * as vscode from 'vscode';
import type { Environment } from '../../shared/chats';
import type { Notify } from '../../shared/contract';
import { messageOf } from '../../shared/errors';
import type { Selection } from '../../shared/models';
import { sleep } from '../core/abort';
import type { Capabilities } from '../core/agent/turn';
import { Chats } from '../core/chat/chats';
import { Edits } from '../core/edits/edits';
import { Journal } from '../core/edits/journal';
import type { Extension } from '../core/extensions';
import type { Feature } from '../core/feature';
import { Features } from '../core/features';
import type { Storage } from '../core/log/storage';
import type { ModelLimits } from '../core/model';
import type { Tool } from '../core/tool';
import type { Workspace } from '../core/workspace/workspace';
import { createDocuments } from '../features/chat/documents.vscode';
import type { Documents } from '../features/chat/reading';
import { embeddedFeature } from '../features/embedded-models/index.vscode';
import type { ModelHost } from '../features/models/host';
import { createModelHost } from '../features/models/host.vscode';
import { limitsOf } from '../features/models/limits';
import { Models } from '../features/models/models';
import { SavedPermissions } from '../features/permissions/saved-permissions';
import { ChatViews } from '../vscode/chat-views';
import { capabilitiesOf, environmentOf } from '../vscode/environment';
import { installedExtensions } from '../vscode/extensions';
import { withoutLinks } from '../vscode/notifications';
import type { OutsideParts } from '../vscode/outside-parts';
import { setting } from '../vscode/settings';
import type { Adapters } from './adapters';

/** What features are built from. Each declares the members that it needs, under these names. */
export interface Services extends OutsideParts {
  adapters: Adapters;
  workspace: Workspace;
  /** Shared by all workspaces. */
  globalStorage: Storage;
  /** Empty until every feature is built. */
  features: Features;
  views: ChatViews;
  notify: Notify;
  documents: Documents;
  permissions: SavedPermissions;
  models: Models;
  modelHost: ModelHost;
  /** The one feature that a service is built from: it gives `models` a provider. */
  embedded: Feature;
  onModelsChanged(listener: () => void): void;
  /** Throws when no model is set up. */
  limitsOf(selection: Selection): ModelLimits;
  capabilities(): Promise<Capabilities>;
  environment(): Environment;
  /** Every feature's. */
  tools(): Promise<Tool[]>;
  extensions(): Extension[];
  log: vscode.LogOutputChannel;
  logError(error: unknown): void;
}

export function createServices(context: vscode.ExtensionContext, adapters: Adapters): Services {
  const { workspace } = adapters;
  const log = vscode.window.createOutputChannel('Outrigger', { log: true });
  const storage = adapters.storageAt(context.storageUri ?? context.globalStorageUri);
  const features = new Features();
  const views = new ChatViews(context.extensionUri, features.handlers);
  const documents = createDocuments(context.subscriptions);

  const embedded = embeddedFeature({ views, chats: () => chats, modelOf: (selection) => models.profileFor(selection) });
  const modelHost = createModelHost(context, embedded.loadProvider);
  const modelListeners = [() => views.broadcast('models/changed', {})];
  const models: Models = new Models(modelHost, () => modelListeners.forEach((listener) => listener()));
  const limitsOfChosen = (selection: Selection) => limitsOf(models.profileFor(selection));

  const warn = (message: string) => vscode.window.showWarningMessage(withoutLinks(message));
  const edits = new Edits(workspace, new Journal(storage), warn);
  const permissions = new SavedPermissions(storage, {
    defaultMode: () => setting('toolApprovalMode'),
    isTrusted: workspace.isTrusted,
  });
  const chats: Chats = new Chats({
    storage,
    sleep,
    resolveModel: (selection, signal) => models.resolve(selection, signal),
    capabilities: async () => ({ ...(await capabilitiesOf(features)), limitsOf: limitsOfChosen }),
    permissions,
    answerRouted: (gate) => features.answerRouted!(gate),
    defaultStrategy: () => setting('agent.strategy'),
    changeMadeBy: (chatId, row) => edits.changeMadeBy(chatId, row),
  });

  return {
    context,
    adapters,
    workspace,
    storage,
    globalStorage: adapters.storageAt(context.globalStorageUri),
    features,
    views,
    notify: views.broadcast,
    documents,
    showText: documents.showPlainText,
    chats,
    edits,
    permissions,
    models,
    modelHost,
    embedded,
    onModelsChanged: (listener) => void modelListeners.push(listener),
    limitsOf: limitsOfChosen,
    capabilities: () => capabilitiesOf(features),
    environment: () => environmentOf(features),
    onCommandsChanged: () => views.broadcast('view/environment', environmentOf(features)),
    tools: () => features.tools(),
    extensions: installedExtensions,
    loadBrowser: async () =>
      (await import('../vscode/sign-in-browser')).editorBrowser(context.extension.id, adapters.listenOnLoopback),
    log,
    logError: (error) => log.error(messageOf(error)),
  };
}
