import * as vscode from 'vscode';
import type { Questions } from './ports';

export const editorQuestions: Questions = {
  async confirmHostKey({ title, detail }) {
    return Boolean(await vscode.window.showWarningMessage(title, { modal: true, detail }, 'Trust and Connect'));
  },

  async askSecret({ title, detail, signal }) {
    const cancellation = new vscode.CancellationTokenSource();
    const cancel = () => cancellation.cancel();
    signal.addEventListener('abort', cancel);
    try {
      const validateInput = (text: string) => (text ? undefined : 'It cannot be empty.');
      const options = { title, prompt: detail, password: true, ignoreFocusOut: true, validateInput };
      return await vscode.window.showInputBox(options, cancellation.token);
    } finally {
      signal.removeEventListener('abort', cancel);
      cancellation.dispose();
    }
  },
};
