import * as vscode from 'vscode';
import { withToken } from './cancellation';

/** Stays open while the user looks for the secret elsewhere. Undefined when it is dismissed, or the signal aborts. */
export async function askPassword(
  box: Pick<vscode.InputBoxOptions, 'title' | 'prompt' | 'validateInput'>,
  signal?: AbortSignal,
): Promise<string | undefined> {
  if (signal?.aborted) return undefined;
  const options = { ...box, password: true, ignoreFocusOut: true };
  return withToken(signal, (token) => vscode.window.showInputBox(options, token));
}
