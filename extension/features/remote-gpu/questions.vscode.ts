import * as vscode from 'vscode';
import { askPassword } from '../../vscode/password-box';
import type { Questions } from './ports';

export const editorQuestions: Questions = {
  async confirmHostKey({ title, detail }) {
    return Boolean(await vscode.window.showWarningMessage(title, { modal: true, detail }, 'Trust and Connect'));
  },

  askSecret({ title, detail, signal }) {
    const validateInput = (text: string) => (text ? undefined : 'It cannot be empty.');
    return askPassword({ title, prompt: detail, validateInput }, signal);
  },
};
