import * as vscode from 'vscode';
import type { LineEdit } from './line-edit';
import { summaryOf } from './wording';

/** A picker would draw `$(name)` in code as an icon. */
const plain = (text: string): string => text.replaceAll('$(', '\\$(');

/** Puts an edit in a list, which a screen reader reads where it passes over decorations. True when accepted. */
export async function review(edit: LineEdit): Promise<boolean> {
  const accept = { label: plain(`Accept: ${summaryOf(edit)}`) };
  const dismiss = { label: 'Dismiss' };
  const rows = (title: string, lines: string[]): vscode.QuickPickItem[] =>
    lines.map((text, index) => ({
      label: `${title} ${edit.line + index + 1}: ${plain(text.trim() ? text : 'blank')}`,
    }));
  const items = [accept, ...rows('Old line', edit.removed), ...rows('New line', edit.added), dismiss];
  const options = { title: 'Next edit', placeHolder: 'Enter accepts, Down reads the lines, Escape dismisses' };
  const chosen = await vscode.window.showQuickPick(items, options);
  return chosen !== undefined && chosen !== dismiss;
}
