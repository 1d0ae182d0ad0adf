import type { Params } from '../../shared/contract';
import { reportProblem } from '../shell/problems';
import { rpc } from '../shell/rpc';

export function openFile(file: Params<'editor/open'>): void {
  rpc.request('editor/open', file).catch(reportProblem);
}

export function insertText(text: string): void {
  rpc.request('editor/insert', { text }).catch(reportProblem);
}
