import type { PythonApi } from '../../../api/outrigger';
import type { Edits } from '../../core/edits/edits';
import { setting } from '../../vscode/settings';
import { pythonCommands, type PythonCommands } from './commands/index.vscode';
import { pythonApi } from './lending/api';
import { editorTools } from './lending/editor.vscode';
import { pythonOperations } from './operations';
import type { PythonParts } from './operations/operation';
import { createInterpreter } from './runtime';
import type { StartWorker } from './runtime/worker-port';

interface EditorPython {
  parts: PythonParts;
  commands: PythonCommands;
  lentTool: ReturnType<typeof editorTools>;
  apiFor(callerId: string): PythonApi;
  dispose(): void;
}

/** The window's one interpreter, and each way to it from outside a chat. No worker starts here. */
export function editorPython(edits: Edits, startWorker: StartWorker): EditorPython {
  const interpreter = createInterpreter(startWorker);
  const sources = () => ({ indexUrl: setting('python.indexUrl'), pyodideUrl: setting('python.pyodideUrl') });
  const parts = { interpreter, edits, sources };
  const operations = pythonOperations(parts);
  const commands = pythonCommands(parts, operations);
  return {
    parts,
    commands,
    lentTool: editorTools(operations),
    apiFor: (callerId) => pythonApi(operations, callerId),
    dispose() {
      interpreter.reset();
      commands.dispose();
    },
  };
}
