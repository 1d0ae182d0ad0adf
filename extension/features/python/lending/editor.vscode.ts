import * as vscode from 'vscode';
import type { PythonOperations } from '../operations';
import { asMarkdown, asPlainText } from './confirmation';
import { LentTools } from './lent-tools';
import { withCancellation, type Proposal } from './proposal';

const QUESTION = 'Allow this in Outrigger’s Python?';
const ALLOW = 'Allow';
const REFUSE = 'Don’t Allow';

/** By the operation's name. */
export function editorTools(
  operations: PythonOperations,
): (name: string) => Required<vscode.LanguageModelTool<unknown>> {
  const tools = new LentTools(operations, confirm);
  return (name) => ({
    async prepareInvocation({ input }) {
      const proposal = await tools.prepare(name, input);
      if (!proposal) return {};
      return { confirmationMessages: { title: QUESTION, message: new vscode.MarkdownString(asMarkdown(proposal)) } };
    },
    async invoke({ input }, token) {
      const { report, result } = await withCancellation(token, (signal) => tools.invoke(name, input, signal));
      return new vscode.LanguageModelToolResult([
        new vscode.LanguageModelTextPart(report),
        vscode.LanguageModelDataPart.json(result ?? {}, 'application/json'),
      ]);
    },
  });
}

async function confirm(proposal: Proposal): Promise<boolean> {
  // The first button has the focus, and the dialog may open while the user is typing.
  const options = { modal: true, detail: asPlainText(proposal) };
  return (await vscode.window.showWarningMessage(QUESTION, options, REFUSE, ALLOW)) === ALLOW;
}
