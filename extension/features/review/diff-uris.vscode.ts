import * as vscode from 'vscode';

/** A read-only side. Its query is `chat/proposal/file/side`, so it survives a reload. */
export const SIDE_SCHEME = 'outrigger-diff';
/** The right side of a call that waited when it was opened. Its query is `chat/row/file`. */
export const PROPOSAL_SCHEME = 'outrigger-proposal';

/** The path gives the editor the file's name and language. */
export function uriFor(scheme: string, path: string, ...query: (string | number)[]): vscode.Uri {
  return vscode.Uri.from({ scheme, path: `/${path.replace(/^\d+:|^\/+/, '')}`, query: query.join('/') });
}
