import * as vscode from 'vscode';
import type { OutriggerExports } from '../api/outrigger';
import { messageOf } from '../shared/errors';
import { sleep } from './core/abort';
import { Chats } from './core/chat/chats';
import { Edits } from './core/edits/edits';
import { Journal } from './core/edits/journal';
import type { Feature } from './core/feature';
import { Features } from './core/features';
import type { Storage } from './core/log/storage';
import type { Tool } from './core/tool';
import type { Views } from './core/views';
import { parsePath } from './core/workspace/paths';
import type { Workspace } from './core/workspace/workspace';
import { attachmentsInEditor } from './features/attachments/index.vscode';
import { accountFeature } from './features/account';
import type { OpenCallback } from './core/sign-in-browser';
import { agentsFeature } from './features/agents/index.vscode';
import { changesInEditor } from './features/changes/index.vscode';
import { chatFeatures } from './features/chat';
import { createDocuments } from './features/chat/documents.vscode';
import type { Documents } from './features/chat/reading';
import { compactionFeature } from './features/compaction';
import { configurationFeature } from './features/configuration';
import { contextFeature } from './features/context';
import { diagnoseFeature } from './features/diagnose/index.vscode';
import { editorFeature } from './features/editor/index.vscode';
import { embeddedFeature } from './features/embedded/index.vscode';
import { discoveryFeature } from './features/discovery';
import { extensionsFeature } from './features/extensions/index.vscode';
import type { OpenGit } from './features/github/checkouts/clone';
import { githubFeature } from './features/github/index.vscode';
import { hooksFeature } from './features/hooks';
import { hookNotifications } from './features/hooks/notifications.vscode';
import { instructionsFeature } from './features/instructions';
import { languageFeature } from './features/language';
import { createLanguageServices } from './features/language/services.vscode';
import { marksFeature } from './features/marks/index.vscode';
import { mcpContextFeature } from './features/mcp/context';
import type { Processes } from './features/mcp/host.vscode';
import { mcpFeature } from './features/mcp/index.vscode';
import { memoryFeature } from './features/memory';
import { modelsFeature } from './features/models';
import { credentialsFeature } from './features/models/credentials.vscode';
import { createModelHost } from './features/models/host.vscode';
import { limitsOf } from './features/models/limits';
import { Models } from './features/models/models';
import { serverOf } from './features/models/provider-form';
import { modesFeature } from './features/modes';
import { ollamaFeature } from './features/ollama';
import { permissionsFeature } from './features/permissions';
import { createPermissionHost } from './features/permissions/host.vscode';
import { SavedPermissions } from './features/permissions/saved-permissions';
import { presetsFeature } from './features/presets';
import { pythonFeature } from './features/python/index.vscode';
import type { StartWorker } from './features/python/runtime/worker-port';
import { questionsFeature } from './features/questions';
import { resultsFeature } from './features/results';
import { applyCodeFeature, reviewFeature } from './features/review';
import { activeFileIn, diffEditorFeature } from './features/review/index.vscode';
import { searchFeature } from './features/search/index.vscode';
import { selectionFeature } from './features/selection/index.vscode';
import { skillsFeature } from './features/skills';
import { bundlesFeature } from './features/skills/bundles';
import { refineFeature } from './features/skills/refine';
import { statusBarFeature } from './features/status-bar/index.vscode';
import { subagentsFeature } from './features/subagents';
import { suggestionsFeature } from './features/suggestions/index.vscode';
import { telemetryFeature } from './features/telemetry/index.vscode';
import { themeFeature } from './features/theme/index.vscode';
import { timelineFeature } from './features/timeline';
import { todosFeature } from './features/todos';
import { toolUsageFeature } from './features/tool-usage';
import { tracingFeature } from './features/tracing/index.vscode';
import { usageFeature } from './features/usage';
import { workspaceFeature } from './features/workspace';
import type { Sieve } from './features/workspace/sieve';
import { ChatViews } from './vscode/chat-views';
import { registerCommand } from './vscode/commands';
import { capabilitiesOf, environmentOf, onEnvironmentChanged, toolSwitches } from './vscode/environment';
import { activateExtension, installedExtensions } from './vscode/extensions';
import { withoutLinks } from './vscode/notifications';
import { followSettings, openSettings, setting } from './vscode/settings';

/** What differs between the two extension hosts. */
export interface Adapters {
  hostName: string;
  workspace: Workspace;
  /** Absent where there is no machine to read. */
  machineTools?: Tool[];
  /** Speeds up the search for text. */
  loadSieve?: () => Promise<Sieve | undefined>;
  /** Absent where nothing can listen for a browser. */
  listenOnLoopback?: OpenCallback;
  /** Absent where no MCP server can be started. */
  mcpProcesses?: Processes;
  /** Absent where no program can be run. */
  openGit?: OpenGit;
  loadPythonWorker(): Promise<StartWorker>;
  storageAt(root: vscode.Uri): Storage;
  /** Those that only this host can run, or that say so on the other. */
  features?(parts: {
    edits: Edits;
    chats: Chats;
    storage: Storage;
    views: Views;
    documents: Documents;
    models: Models;
  }): Feature[];
}

interface Activated {
  /** For other extensions. */
  exports: OutriggerExports;
  /** To await before the host ends. */
  close(): Promise<void>;
}

/** Puts the product together from one host's adapters. */
export function activateWith(context: vscode.ExtensionContext, adapters: Adapters): Activated {
  context.subscriptions.push(followSettings());
  const { workspace } = adapters;
  const log = vscode.window.createOutputChannel('Outrigger', { log: true });
  const logError = (error: unknown) => log.error(messageOf(error));
  const storage = adapters.storageAt(context.storageUri ?? context.globalStorageUri);
  const features = new Features();
  const views = new ChatViews(context.extensionUri, features.handlers);
  const notify = views.broadcast;
  const documents = createDocuments(context.subscriptions);
  const embedded = embeddedFeature({ views, chats: () => chats, modelOf: (selection) => models.profileFor(selection) });
  const modelHost = createModelHost(context, embedded.loadProvider);
  const models: Models = new Models(modelHost, () => {
    notify('models/changed', {});
    statusBar.refresh();
  });
  const edits = new Edits(workspace, new Journal(storage), (message) =>
    vscode.window.showWarningMessage(withoutLinks(message)),
  );
  const permissions = new SavedPermissions(storage, {
    defaultMode: () => setting('toolApprovalMode'),
    isTrusted: workspace.isTrusted,
  });
  const chats: Chats = new Chats({
    storage,
    sleep,
    resolveModel: (selection, signal) => models.resolve(selection, signal),
    capabilities: async () => ({
      ...(await capabilitiesOf(features)),
      limitsOf: (selection) => limitsOf(models.profileFor(selection)),
    }),
    permissions,
    answerRouted: (gate) => agents.answer(gate),
    defaultStrategy: () => setting('agent.strategy'),
    changeMadeBy: (chatId, row) => edits.changeMadeBy(chatId, row),
  });

  const memory = memoryFeature({
    chats,
    storage,
    settings: () => ({
      isOn: setting('memory.enabled'),
      coversAllChats: setting('memory.scope') === 'all' && workspace.isTrusted(),
      maxCharacters: setting('memory.maxCharacters'),
      maxResults: setting('memory.maxResults'),
    }),
  });
  const editor = editorFeature({ workspace, notify });
  const files = workspaceFeature(edits, adapters.loadSieve);
  const search = searchFeature(edits, chats, views, context.subscriptions);
  const instructions = instructionsFeature(workspace, () => ({
    rules: setting('rules'),
    maxCharacters: setting('instructions.maxCharacters'),
  }));
  const bundles = bundlesFeature({
    storage: adapters.storageAt(context.globalStorageUri),
    chats,
    views,
    apiUrl: () => setting('github.apiUrl'),
    onChange: () => skills.forget(),
  });
  const skills = skillsFeature({
    workspace,
    chats,
    views,
    paths: () => setting('skillsPaths'),
    listBundles: bundles.list,
    extensions: installedExtensions,
    activateExtension: (id) => activateExtension(id).catch(logError),
    openFile: (path) => documents.open(parsePath(workspace, path).uri),
    showText: documents.showPlainText,
  });
  const hooks = hooksFeature({
    workspace,
    storage,
    views,
    listBundles: bundles.list,
    extensions: installedExtensions,
    ...hookNotifications,
  });
  const presets = presetsFeature({
    chats,
    storage,
    views,
    chosenModel: (chosen) => models.chosen(chosen),
    listSkills: skills.list,
  });
  const loadBrowser = async () =>
    (await import('./vscode/sign-in-browser')).editorBrowser(context.extension.id, adapters.listenOnLoopback);
  const postEnvironment = () => notify('view/environment', environmentOf(features));
  const outside = {
    context,
    chats,
    edits,
    storage,
    views,
    loadBrowser,
    showText: documents.showPlainText,
    onCommandsChanged: postEnvironment,
  };
  const python = pythonFeature({ edits, chats, loadWorker: adapters.loadPythonWorker });
  const extensions = extensionsFeature({
    context,
    views,
    models,
    globalStorage: adapters.storageAt(context.globalStorageUri),
    loadPythonApi: python.loadApi,
    logError,
  });
  const agents = agentsFeature(outside);
  const mcp = mcpFeature(outside, adapters.mcpProcesses);
  const github = githubFeature({
    workspace,
    storage,
    chats,
    permissions,
    notify,
    listSkills: skills.list,
    openGit: adapters.openGit,
  });
  const { list: chatList, onScreen } = chatFeatures({
    chats,
    storage,
    views,
    documents,
    features,
    openSettings,
    environment: () => environmentOf(features),
    logError,
  });
  const statusBar = statusBarFeature({ chats, onScreen, labelOf: (selection) => models.profileFor(selection).label });
  const followers = [tracingFeature, telemetryFeature].map((create) =>
    create({ context, chats, workspace, log, logError }),
  );
  const list: Feature[] = [
    ...chatList,
    ...followers,
    statusBar,
    selectionFeature({ workspace, chats, onScreen }, editor.activeEditor),
    suggestionsFeature(context, {
      workspace,
      models,
      log,
      loadQuietModels: async () => new (await import('./features/models/quiet-models')).QuietModels(modelHost, models),
    }),
    modelsFeature({ host: modelHost, models, chats, views }),
    credentialsFeature(models, context.secrets, notify),
    embedded,
    ollamaFeature({
      chats,
      views,
      loadServers: async () => (await import('./features/models/ollama-servers')).ollamaServers(models, modelHost),
    }),
    accountFeature(
      {
        keys: models.keys,
        serverOfChat: async (chatId) => models.profileFor((await chats.get(chatId)).status.selection).server,
        serverOfForm: serverOf,
        loadBrowser,
      },
      views,
    ),
    files,
    search,
    changesInEditor({ edits, chats, storage, views, findBaseline: github.findBaseline, logError }),
    languageFeature(edits, createLanguageServices(context.subscriptions)),
    instructions,
    memory,
    contextFeature(chats, {
      capabilities: () => capabilitiesOf(features),
      limitsFor: (selection) => limitsOf(models.profileFor(selection)),
      previewed: [instructions, skills, presets].flatMap((feature) => feature.contextSources ?? []),
    }),
    questionsFeature,
    compactionFeature({
      chats,
      mode: () => setting('compaction.mode'),
      limitsOf: (selection) => limitsOf(models.profileFor(selection)),
    }),
    resultsFeature,
    discoveryFeature({
      chats,
      permissions,
      tools: () => features.tools(),
      outside: features.outside,
      switches: toolSwitches,
      environment: () => environmentOf(features),
      showText: documents.showPlainText,
    }),
    skills,
    bundles,
    refineFeature({ chats, edits, storage, views, documents, catalog: skills.catalog }),
    hooks,
    presets,
    configurationFeature({
      chats,
      views,
      models,
      permissions,
      workspace,
      capabilities: () => capabilitiesOf(features),
      listSkills: skills.list,
      enabledHooks: hooks.enabled,
      loadSettings: async () => (await import('./features/configuration/settings.vscode')).editorSettings,
    }),
    diagnoseFeature(context, adapters, views, { chats, features: () => list }),
    mcp,
    mcpContextFeature(mcp.ready),
    extensions,
    agents,
    python,
    github,
    todosFeature(chats),
    timelineFeature(chats),
    toolUsageFeature({
      chats,
      storage,
      views,
      wantsTips: () => setting('toolUsageInsights.autoTips'),
      async secrets() {
        const known = (await import('./vscode/known-secrets')).knownSecrets(context.secrets);
        return known.read().finally(known.dispose);
      },
      showText: documents.showPlainText,
    }),
    subagentsFeature(chats, [files, search, instructions]),
    usageFeature(chats, {
      capabilities: () => capabilitiesOf(features),
      limitsFor: (selection) => limitsOf(models.profileFor(selection)),
    }),
    permissionsFeature({
      permissions,
      chats,
      views,
      workspace,
      host: createPermissionHost((name, text) => documents.showPlainText(name, text, 'jsonc')),
      tools: () => features.tools(),
      machineTools: adapters.machineTools,
    }),
    editor,
    attachmentsInEditor({
      workspace,
      chats,
      views,
      facts: features.facts,
      activePlace: editor.activePlace,
      showText: documents.showPlainText,
    }),
    reviewFeature(chats),
    applyCodeFeature({ chats, edits, activeFile: () => activeFileIn(editor.activeEditor()) }),
    diffEditorFeature(chats),
    themeFeature(notify),
    marksFeature({
      edits,
      storage,
      isOn: () => setting('editor.markChanges'),
      rowCountOf: async (chatId) => (await chats.logOf(chatId)).state.rowCount,
      logError,
    }),
    ...(adapters.features?.({ edits, chats, storage, views, documents, models }) ?? []),
    // Last, so that a walkthrough is asked for only once every other check of an answer is content.
    modesFeature({ chats, views, showMarkdown: (name, text) => documents.showPlainText(name, text, 'md') }),
  ];

  for (const feature of list) {
    features.add(feature);
    const commands = Object.entries(feature.commands ?? {}).map(([id, run]) => registerCommand(id, run));
    context.subscriptions.push(...commands, ...(feature.disposables ?? []));
  }
  context.subscriptions.push(log, ...views.register(), ...onEnvironmentChanged(postEnvironment));
  edits.recover().catch((error: unknown) => vscode.window.showErrorMessage(withoutLinks(messageOf(error))));
  log.info(`Started on the ${adapters.hostName} host.`);
  const close = async () => void (await Promise.all([chats, ...followers].map((each) => each.flush())));
  return { exports: extensions.exports, close };
}
