import * as vscode from 'vscode';
import * as z from 'zod';
import { strategy } from '../../shared/models';
import { approvalMode } from '../../shared/permissions';
import type { WrittenSetting } from '../../shared/sourced';

/** One text is read as a list of it, which is what its writer meant. */
const listOf = (text: z.ZodType<string>) =>
  z.preprocess((value) => (typeof value === 'string' ? [value] : value), z.array(text));

/** A value of the wrong kind falls back to its default; the settings editor marks it. */
const schemas = {
  toolApprovalMode: approvalMode.catch('ask'),
  'attachments.maxTokens': z.int().min(256).catch(64_000),
  disabledTools: listOf(z.string().catch('')).catch([]),
  readOnlyTools: listOf(z.string().catch('')).catch([]),
  'browser.executablePath': z.string().catch(''),
  localModelPromptMode: z.enum(['lite', 'full']).catch('lite'),
  'embedded.modelMirror': z.string().catch(''),
  'embedded.runtimeMirror': z.string().catch(''),
  'python.indexUrl': z.string().catch(''),
  'python.pyodideUrl': z.string().catch(''),
  'ollama.temperature': z.number().min(0).max(2).nullable().catch(0.1),
  'ollama.contextWindow': z.int().min(256).nullable().catch(null),
  skillsPaths: listOf(z.string()).catch(['.agents/skills', '_agents/skills', '.claude/skills', '.github/skills']),
  'github.apiUrl': z.string().catch('https://api.github.com'),
  'experimental.webGit.enabled': z.boolean().catch(false),
  reviewHumanGuide: z.string().catch(''),
  reviewAgentGuide: z.string().catch(''),
  systemPrompt: z.string().catch(''),
  'agent.maxSteps': z.int().min(0).catch(80),
  boundedToolResults: z.boolean().catch(true),
  toolResultMaxTokens: z.int().min(256).catch(20_000),
  'agent.maxSpend': z.number().min(0).catch(5),
  'agent.strategy': strategy.catch('fast'),
  rules: listOf(z.string().catch('')).catch([]),
  'compaction.mode': z.enum(['automatic', 'manual', 'guided']).catch('automatic'),
  'instructions.maxCharacters': z.int().min(0).catch(64_000),
  'memory.enabled': z.boolean().catch(true),
  'memory.scope': z.enum(['current', 'all']).catch('current'),
  'memory.maxCharacters': z.int().min(200).max(32_000).catch(3000),
  'memory.maxResults': z.int().min(1).max(20).catch(4),
  'index.inBackground': z.boolean().catch(true),
  'index.maxFiles': z.int().min(1).catch(50_000),
  'index.maxFileBytes': z.int().min(1).catch(262_144),
  'index.maxTotalBytes': z.int().min(1).catch(400_000_000),
  'nextEdit.enabled': z.boolean().catch(false),
  'editor.markChanges': z.boolean().catch(true),
  'completion.enabled': z.boolean().catch(false),
  'completion.profile': z.string().catch(''),
  // A switch that cannot be read must not send what it was meant to keep back.
  'completion.languages': z.record(z.string(), z.boolean().catch(false)).catch({ '*': false }),
  'completion.systemPrompt': z.string().catch(''),
  'completion.maxPrefixCharacters': z.int().min(100).max(100_000).catch(4000),
  'completion.maxSuffixCharacters': z.int().min(100).max(100_000).catch(1500),
  'completion.maxTokens': z.int().min(16).max(4096).catch(128),
  'completion.delayMs': z.int().min(0).max(10_000).catch(350),
  'terminal.sandbox': z.enum(['auto', 'required', 'off']).catch('auto'),
  'verification.enabled': z.boolean().catch(true),
  'verification.timeoutSeconds': z.int().min(1).max(3600).catch(300),
  'trace.enabled': z.boolean().catch(false),
  'trace.saveToWorkspace': z.boolean().catch(false),
  'trace.maxCharacters': z.int().min(100).max(1_000_000).catch(8000),
  'telemetry.exporter': z.enum(['none', 'otlp-http']).catch('none'),
  'toolUsageInsights.autoTips': z.boolean().catch(true),
  showTokenCounts: z.boolean().catch(true),
  audioNotifications: z.boolean().catch(false),
  'chat.sendKey': z.enum(['enter', 'ctrl+enter']).catch('enter'),
};

export const settingSchemas: Record<string, z.ZodType> = schemas;

type Settings = { [Name in keyof typeof schemas]: z.infer<(typeof schemas)[Name]> };

/** All that a repository's own settings may change. None of them widens what the agent does, or where chats go. */
const OPEN_TO_WORKSPACES = new Set([
  'instructions.maxCharacters',
  'audioNotifications',
  'showTokenCounts',
  'chat.sendKey',
]);

/** VS Code gives the last two as well, though its types leave them out. */
type Inspected = Partial<
  Record<'defaultValue' | 'workspaceValue' | 'globalValue' | 'globalLocalValue' | 'globalRemoteValue', unknown>
>;

/**
 * A setting's unchecked value. The manifest's `application` scope is not enough: VS Code applies it to whole keys, and
 * lets `"outrigger": { "profiles": … }` in a workspace through. So it does in a remote's settings, which a dev
 * container's file can write, and which `globalValue` includes.
 */
export function writtenSetting(name: string): WrittenSetting {
  const values: Inspected = vscode.workspace.getConfiguration('outrigger').inspect(name) ?? {};
  const isOpen = OPEN_TO_WORKSPACES.has(name);
  if (isOpen && values.workspaceValue !== undefined) return { value: values.workspaceValue, source: 'workspace' };
  const ignoresRemote = !isOpen && values.globalRemoteValue !== undefined;
  // Outside the default profile, only `globalValue` has the settings that all profiles share.
  const hasLocal = !isOpen && values.globalLocalValue !== undefined;
  const own = ignoresRemote || hasLocal ? values.globalLocalValue : values.globalValue;
  if (own === undefined) return { value: values.defaultValue, source: 'default', ignoresRemote };
  return { value: own, source: 'user', ignoresRemote };
}

export function rawSetting(name: string): unknown {
  return writtenSetting(name).value;
}

/** VS Code copies its whole configuration for each `inspect`, and one step of the agent reads dozens of settings. */
const known = new Map<string, unknown>();

export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  if (!known.has(name)) known.set(name, rawSetting(name));
  return schemas[name].parse(known.get(name)) as Settings[Name];
}

/** Call it before any other listener is added, so that those read the new values. */
export function followSettings(): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration(() => known.clear());
}

export async function openSettings(): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.openSettings', '@ext:outrigger.outrigger');
}
