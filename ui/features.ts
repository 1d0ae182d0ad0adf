import { accountFeature } from './features/account';
import { attachmentsFeature } from './features/attachments';
import { browserFeature } from './features/browser';
import { changesFeature } from './features/changes';
import { chatFeature } from './features/chat';
import { compactionFeature } from './features/compaction';
import { configurationFeature } from './features/configuration';
import { contextFeature } from './features/context-report';
import { diagnoseFeature } from './features/diagnose';
import { editorFeature } from './features/editor';
import { embeddedFeature } from './features/embedded-models';
import { extensionsFeature } from './features/extensions';
import { githubFeature } from './features/github';
import { hooksFeature } from './features/hooks';
import { mcpFeature } from './features/mcp';
import { memoryFeature } from './features/memory';
import { modelsFeature } from './features/models';
import { modesFeature } from './features/modes';
import { ollamaFeature } from './features/ollama';
import { permissionsFeature } from './features/permissions';
import { presetsFeature } from './features/presets';
import { pythonFeature } from './features/python';
import { questionsFeature } from './features/questions';
import { agentsFeature } from './features/remote-agents';
import { remoteFeature } from './features/remote-gpu';
import { reviewFeature } from './features/review';
import { searchFeature } from './features/search';
import { skillsFeature } from './features/skills';
import { bundlesFeature } from './features/skills/bundles';
import { subagentsFeature } from './features/subagents';
import { terminalFeature } from './features/terminal';
import { processesFeature } from './features/terminal/background';
import { timelineFeature } from './features/timeline';
import { todosFeature } from './features/todos';
import { discoveryFeature } from './features/tool-discovery';
import { toolUsageFeature } from './features/tool-usage';
import { usageFeature } from './features/usage';
import { verificationFeature } from './features/verification';
import { webFeature } from './features/web-pages';
import type { UiFeature } from './shell/slots';

export const features: UiFeature[] = [
  chatFeature,
  editorFeature,
  attachmentsFeature,
  modesFeature,
  modelsFeature,
  ollamaFeature,
  remoteFeature,
  embeddedFeature,
  accountFeature,
  permissionsFeature,
  presetsFeature,
  configurationFeature,
  diagnoseFeature,
  discoveryFeature,
  skillsFeature,
  bundlesFeature,
  hooksFeature,
  mcpFeature,
  extensionsFeature,
  agentsFeature,
  questionsFeature,
  compactionFeature,
  todosFeature,
  contextFeature,
  memoryFeature,
  subagentsFeature,
  usageFeature,
  reviewFeature,
  searchFeature,
  browserFeature,
  webFeature,
  changesFeature,
  timelineFeature,
  toolUsageFeature,
  verificationFeature,
  terminalFeature,
  processesFeature,
  pythonFeature,
  githubFeature,
];
