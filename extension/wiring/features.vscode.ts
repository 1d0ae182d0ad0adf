import type { OutriggerExports } from '../../api/outrigger';
import type { Feature } from '../core/feature';
import { parsePath } from '../core/workspace/paths';
import { accountFeature } from '../features/account';
import { attachmentsInEditor } from '../features/attachments/index.vscode';
import { marksFeature } from '../features/change-marks/index.vscode';
import { changesInEditor } from '../features/changes/index.vscode';
import { chatFeatures } from '../features/chat';
import { compactionFeature } from '../features/compaction';
import { configurationFeature } from '../features/configuration';
import { contextFeature } from '../features/context-report';
import { diagnoseFeature } from '../features/diagnose/index.vscode';
import { editorFeature } from '../features/editor/index.vscode';
import { extensionsFeature } from '../features/extensions/index.vscode';
import { githubFeature } from '../features/github/index.vscode';
import { hooksFeature } from '../features/hooks';
import { hookNotifications } from '../features/hooks/notifications.vscode';
import { instructionsFeature } from '../features/instructions';
import { languageFeature } from '../features/language';
import { createLanguageServices } from '../features/language/services.vscode';
import { mcpContextFeature } from '../features/mcp/context';
import { mcpFeature } from '../features/mcp/index.vscode';
import { memoryFeature } from '../features/memory';
import { modelsFeature } from '../features/models';
import { credentialsFeature } from '../features/models/credentials.vscode';
import { serverOf } from '../features/models/provider-form';
import { modesFeature } from '../features/modes';
import { ollamaFeature } from '../features/ollama';
import { permissionsFeature } from '../features/permissions';
import { createPermissionHost } from '../features/permissions/host.vscode';
import { presetsFeature } from '../features/presets';
import { pythonFeature } from '../features/python/index.vscode';
import { questionsFeature } from '../features/questions';
import { agentsFeature } from '../features/remote-agents/index.vscode';
import { applyCodeFeature, reviewFeature } from '../features/review';
import { activeFileIn, diffEditorFeature } from '../features/review/index.vscode';
import { searchFeature } from '../features/search/index.vscode';
import { selectionFeature } from '../features/selection/index.vscode';
import { skillsFeature } from '../features/skills';
import { bundlesFeature } from '../features/skills/bundles';
import { refineFeature } from '../features/skills/refine';
import { statusBarFeature } from '../features/status-bar/index.vscode';
import { subagentsFeature } from '../features/subagents';
import { suggestionsFeature } from '../features/suggestions/index.vscode';
import { telemetryFeature } from '../features/telemetry/index.vscode';
import { themeFeature } from '../features/theme/index.vscode';
import { timelineFeature } from '../features/timeline';
import { todosFeature } from '../features/todos';
import { discoveryFeature } from '../features/tool-discovery';
import { resultsFeature } from '../features/tool-results';
import { toolUsageFeature } from '../features/tool-usage';
import { tracingFeature } from '../features/tracing/index.vscode';
import { usageFeature } from '../features/usage';
import { walkthroughFeature } from '../features/walkthrough/index.vscode';
import { workspaceFeature } from '../features/workspace';
import { toolSwitches } from '../vscode/environment';
import { activateExtension } from '../vscode/extensions';
import { openSettings, setting } from '../vscode/settings';
import type { Services } from './services.vscode';

/** The order is that of the model's tools and context, of the checks of an answer, and of the slash commands. */
export function listFeatures(
  services: Services,
  ofHost: (services: Services) => Feature[],
): { list: Feature[]; exports: OutriggerExports } {
  const { context, adapters, chats, edits, views, notify, documents, models, modelHost } = services;
  const used = featuresThatOthersUse(services);
  const { chat, editor, extensions, files, github, hooks, instructions, mcp, presets, search, skills } = used;
  const { onScreen } = chat;
  const listSkills = skills.list;
  const previewed = [instructions, skills, presets].flatMap((feature) => feature.contextSources ?? []);

  const list: Feature[] = [
    ...chat.list,
    tracingFeature(services),
    telemetryFeature(services),
    statusBarFeature({ ...services, onScreen, labelOf: (selection) => models.profileFor(selection).label }),
    selectionFeature({ ...services, onScreen }, editor.activeEditor),
    suggestionsFeature(context, { ...services, loadQuietModels: () => loadQuietModels(services) }),
    modelsFeature({ ...services, host: modelHost }),
    credentialsFeature(models, context.secrets, notify),
    services.embedded,
    ollamaFeature({ ...services, loadServers: () => loadOllamaServers(services) }),
    accountFeature({ ...services, ...accountServers(services) }, views),
    files,
    search,
    changesInEditor({ ...services, findBaseline: github.findBaseline }),
    languageFeature(edits, createLanguageServices(context.subscriptions)),
    instructions,
    memoryFeature({ ...services, settings: () => memorySettings(services) }),
    contextFeature(chats, { ...services, previewed }),
    questionsFeature,
    walkthroughFeature(chats, edits),
    compactionFeature({ ...services, mode: () => setting('compaction.mode') }),
    resultsFeature,
    discoveryFeature({ ...services, outside: services.features.outside, switches: toolSwitches }),
    skills,
    used.bundles,
    refineFeature({ ...services, catalog: skills.catalog }),
    hooks,
    presets,
    configurationFeature({ ...services, listSkills, enabledHooks: hooks.enabled, loadSettings }),
    diagnoseFeature(context, adapters, views, { chats, features: () => list }),
    mcp,
    mcpContextFeature(mcp.ready),
    extensions,
    agentsFeature(services),
    used.python,
    github,
    todosFeature(chats),
    timelineFeature(chats),
    toolUsageFeature({
      ...services,
      wantsTips: () => setting('toolUsageInsights.autoTips'),
      secrets: () => readSecrets(services),
    }),
    subagentsFeature(chats, [files, search, instructions]),
    usageFeature(chats, services),
    permissionsFeature({ ...services, host: permissionHost(services), machineTools: adapters.machineTools }),
    editor,
    attachmentsInEditor({ ...services, facts: services.features.facts, activePlace: editor.activePlace }),
    reviewFeature(chats),
    applyCodeFeature({ ...services, activeFile: () => activeFileIn(editor.activeEditor()) }),
    diffEditorFeature(chats),
    themeFeature(notify),
    marksFeature(services),
    ...ofHost(services),
    // Last, so that a walkthrough is asked for only once every other check of an answer is content.
    modesFeature({ ...services, showMarkdown: (name, text) => documents.showPlainText(name, text, 'md') }),
  ];
  return { list, exports: extensions.exports };
}

/** A feature never imports another, so what one needs of another is handed over here. */
function featuresThatOthersUse(services: Services) {
  const { context, adapters, workspace, chats, edits, views, documents, models, logError } = services;
  const bundles = bundlesFeature({
    ...services,
    storage: services.globalStorage,
    apiUrl: () => setting('github.apiUrl'),
    findSignIn: (signal) => github.findSignIn(signal),
    onChange: () => skills.forget(),
  });
  const skills = skillsFeature({
    ...services,
    paths: () => setting('skillsPaths'),
    listBundles: bundles.list,
    activateExtension: (id) => activateExtension(id).catch(logError),
    openFile: (path) => documents.open(parsePath(workspace, path).uri),
  });
  const github = githubFeature({ ...services, listSkills: skills.list, openGit: adapters.openGit });
  const python = pythonFeature({ ...services, loadWorker: adapters.loadPythonWorker });
  return {
    bundles,
    skills,
    github,
    python,
    chat: chatFeatures({ ...services, openSettings }),
    editor: editorFeature(services),
    extensions: extensionsFeature({ ...services, loadPythonApi: python.loadApi }),
    files: workspaceFeature(edits, adapters.loadSieve),
    hooks: hooksFeature({ ...services, ...hookNotifications, listBundles: bundles.list }),
    instructions: instructionsFeature(workspace, ruleSettings),
    mcp: mcpFeature(services, adapters.mcpProcesses),
    presets: presetsFeature({ ...services, chosenModel: (chosen) => models.chosen(chosen), listSkills: skills.list }),
    search: searchFeature(edits, chats, views, context.subscriptions),
  };
}

const loadQuietModels = async ({ modelHost, models }: Services) =>
  new (await import('../features/models/quiet-models')).QuietModels(modelHost, models);

const loadOllamaServers = async ({ modelHost, models }: Services) =>
  (await import('../features/models/ollama-servers')).ollamaServers(models, modelHost);

const loadSettings = async () => (await import('../features/configuration/settings.vscode')).editorSettings;

async function readSecrets({ context }: Services): Promise<string[]> {
  const known = (await import('../vscode/known-secrets')).knownSecrets(context.secrets);
  return known.read().finally(known.dispose);
}

const accountServers = ({ chats, models }: Services) => ({
  keys: models.keys,
  serverOfChat: async (chatId: string) => models.profileFor((await chats.get(chatId)).status.selection).server,
  serverOfForm: serverOf,
});

const permissionHost = ({ documents }: Services) =>
  createPermissionHost((name, text) => documents.showPlainText(name, text, 'jsonc'));

const memorySettings = ({ workspace }: Services) => ({
  isOn: setting('memory.enabled'),
  coversAllChats: setting('memory.scope') === 'all' && workspace.isTrusted(),
  maxCharacters: setting('memory.maxCharacters'),
  maxResults: setting('memory.maxResults'),
});

const ruleSettings = () => ({ rules: setting('rules'), maxCharacters: setting('instructions.maxCharacters') });
