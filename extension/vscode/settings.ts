import * as vscode from 'vscode';
import * as z from 'zod';

/** A value of the wrong kind falls back to its default; the settings editor marks it. */
const schemas = {
  systemPrompt: z.string().catch(''),
  'agent.maxSteps': z.int().min(0).catch(80),
  'instructions.maxCharacters': z.int().min(0).catch(64_000),
  audioNotifications: z.boolean().catch(false),
  'chat.sendKey': z.enum(['enter', 'ctrl+enter']).catch('enter'),
};

type Settings = { [Name in keyof typeof schemas]: z.infer<(typeof schemas)[Name]> };

export function setting<Name extends keyof Settings>(name: Name): Settings[Name] {
  return schemas[name].parse(vscode.workspace.getConfiguration('outrigger').get(name)) as Settings[Name];
}

export async function openSettings(): Promise<void> {
  await vscode.commands.executeCommand('workbench.action.openSettings', '@ext:outrigger.outrigger');
}
