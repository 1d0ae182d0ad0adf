import type { Locator } from '@playwright/test';
import type { VsCode } from '../../harness';

/** Its pieces, in order. */
export const ghostText = ({ page }: VsCode): Locator =>
  page.locator('.monaco-editor .ghost-text-decoration, .monaco-editor .ghost-text-decoration-preview');

export const suggestionStatus = ({ page }: VsCode): Locator =>
  page.locator('.statusbar-item[id$="outrigger.suggestions"]');

/** The editor draws a space as a no-break space. */
export async function readGhostText(vscode: VsCode): Promise<string> {
  return (await ghostText(vscode).allTextContents()).join('').replaceAll('\u00A0', ' ');
}

/** A new editor starts to ask on typing only once the window is idle. This command makes it start. */
export async function askAtLineEnd(vscode: VsCode): Promise<void> {
  await vscode.page.keyboard.press('End');
  await vscode.runCommand('Trigger Inline Suggestion');
}
