import { onTestFinished } from 'vitest';
import { editsOn } from '../../../core/edits/testing/edits';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { pythonOperations } from '../operations';
import { realInterpreter } from './interpreter';

/** The operations on real Pyodide and a real folder, with no chat. */
export async function lendingRig(files = {}, { indexUrl = '', pyodideUrl = '' } = {}) {
  const { workspace, put } = await diskWorkspace(files);
  const interpreter = realInterpreter();
  onTestFinished(() => interpreter.reset());
  const { edits } = editsOn(workspace);
  return { put, operations: pythonOperations({ interpreter, edits, sources: () => ({ indexUrl, pyodideUrl }) }) };
}
