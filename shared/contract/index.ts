import { attachmentRequests, type AttachmentNotifications } from './attachments';
import { accountRequests } from './account';
import { agentRequests, type AgentNotifications } from './agents';
import { browserRequests } from './browser';
import { bundleRequests } from './bundles';
import { changeRequests, type ChangeNotifications } from './changes';
import { chatRequests, type ChatNotifications } from './chat';
import { compactionRequests } from './compaction';
import { configurationRequests } from './configuration';
import { contextRequests } from './context';
import { diagnoseRequests, type DiagnoseNotifications } from './diagnose';
import { discoveryRequests } from './discovery';
import { editorRequests, type EditorNotifications } from './editor';
import { embeddedRequests, type EmbeddedNotifications } from './embedded';
import { extensionRequests, type ExtensionNotifications } from './extensions';
import { githubRequests, type GitHubNotifications } from './github';
import { historyRequests, type HistoryNotifications } from './history';
import { hookRequests } from './hooks';
import { mcpRequests, type McpNotifications } from './mcp';
import { memoryRequests } from './memory';
import type { Method } from './method';
import { modelRequests, type ModelNotifications } from './models';
import { modeRequests, type ModeNotifications } from './modes';
import { ollamaRequests, type OllamaNotifications } from './ollama';
import { permissionRequests, type PermissionNotifications } from './permissions';
import { presetRequests, type PresetNotifications } from './presets';
import { processRequests, type ProcessNotifications } from './processes';
import { pythonRequests } from './python';
import { refineRequests, type RefineNotifications } from './refine';
import { remoteRequests, type RemoteNotifications } from './remote';
import { reviewRequests } from './review';
import { searchRequests, type SearchNotifications } from './search';
import { skillRequests, type SkillNotifications } from './skills';
import { subagentRequests } from './subagents';
import { terminalRequests } from './terminal';
import { themeRequests, type ThemeNotifications } from './theme';
import { timelineRequests } from './timeline';
import { todoRequests } from './todos';
import { toolUsageRequests } from './tool-usage';
import { usageRequests } from './usage';

// The UI imports only types from here, which keeps the schemas out of its bundle.

/** Everything that the UI can ask of the host. */
export const requests = {
  ...attachmentRequests,
  ...accountRequests,
  ...agentRequests,
  ...browserRequests,
  ...bundleRequests,
  ...changeRequests,
  ...chatRequests,
  ...compactionRequests,
  ...configurationRequests,
  ...contextRequests,
  ...diagnoseRequests,
  ...discoveryRequests,
  ...editorRequests,
  ...embeddedRequests,
  ...extensionRequests,
  ...githubRequests,
  ...historyRequests,
  ...hookRequests,
  ...mcpRequests,
  ...memoryRequests,
  ...modelRequests,
  ...modeRequests,
  ...ollamaRequests,
  ...permissionRequests,
  ...presetRequests,
  ...processRequests,
  ...pythonRequests,
  ...refineRequests,
  ...remoteRequests,
  ...reviewRequests,
  ...searchRequests,
  ...skillRequests,
  ...subagentRequests,
  ...terminalRequests,
  ...themeRequests,
  ...timelineRequests,
  ...todoRequests,
  ...toolUsageRequests,
  ...usageRequests,
};

/** Everything that the host can tell the UI. */
export interface Notifications
  extends
    AgentNotifications,
    AttachmentNotifications,
    ChangeNotifications,
    ChatNotifications,
    DiagnoseNotifications,
    EditorNotifications,
    EmbeddedNotifications,
    ExtensionNotifications,
    GitHubNotifications,
    HistoryNotifications,
    McpNotifications,
    ModelNotifications,
    ModeNotifications,
    OllamaNotifications,
    PermissionNotifications,
    PresetNotifications,
    ProcessNotifications,
    RefineNotifications,
    RemoteNotifications,
    SearchNotifications,
    SkillNotifications,
    ThemeNotifications {}

type Requests = typeof requests;
export type RequestName = keyof Requests;
export type Params<Name extends RequestName> = Requests[Name] extends Method<infer P, unknown> ? P : never;
export type Result<Name extends RequestName> = Requests[Name] extends Method<unknown, infer R> ? R : never;

/** `Caller` is the view that asked. */
export type Handlers<Caller = unknown> = {
  [Name in RequestName]?: (params: Params<Name>, caller: Caller) => Result<Name> | PromiseLike<Result<Name>>;
};

export type Notify = <Name extends keyof Notifications>(name: Name, data: Notifications[Name]) => void;
