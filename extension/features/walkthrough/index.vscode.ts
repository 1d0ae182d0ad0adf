import * as vscode from 'vscode';
import type { ChatEvent } from '../../../shared/events';
import type { Chats } from '../../core/chat/chats';
import type { Edits } from '../../core/edits/edits';
import type { Feature } from '../../core/feature';

const WALKTHROUGH = 'outrigger.outrigger#getStarted';

async function mark(how: 'Complete' | 'Incomplete', step: string): Promise<void> {
  try {
    await vscode.commands.executeCommand(`welcome.markStep${how}`, `${WALKTHROUGH}#${step}`);
  } catch {
    // VS Code refuses a step that it has not read yet, but it stores the mark first.
  }
}

async function openWalkthrough(): Promise<void> {
  // VS Code reads extensions' walkthroughs only at the first use of any, too late for that use: it would open its own.
  // Naming a step that does not exist is a use that changes nothing.
  await mark('Incomplete', 'none');
  await vscode.commands.executeCommand('workbench.action.openWalkthrough', WALKTHROUGH);
}

/** The manifest's completion events see only commands and settings, and only after that first use. */
function stepsProvedBy(event: ChatEvent): string[] {
  if (event.type === 'reply-ended' && event.outcome === 'complete') return ['chat', 'model'];
  return event.type === 'call-ended' && event.changeId ? ['review'] : [];
}

/** Its steps are in the manifest. VS Code opens it unasked only after an install into a running window. */
export function walkthroughFeature(chats: Chats, edits: Pick<Edits, 'listeners'>): Feature {
  const ticked = new Set<string>();
  function tick(step: string): void {
    if (!ticked.has(step)) void mark('Complete', step);
    ticked.add(step);
  }
  chats.listen({ event: (_, event) => stepsProvedBy(event).forEach(tick) });
  edits.listeners.add(({ undoes }) => undoes && tick('undo'));
  return { commands: { 'outrigger.getStarted': openWalkthrough } };
}
