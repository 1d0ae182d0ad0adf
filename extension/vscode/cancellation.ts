import * as vscode from 'vscode';

/** VS Code takes a token where Outrigger has a signal. */
export async function withToken<Result>(
  signal: AbortSignal | undefined,
  run: (token: vscode.CancellationToken) => Thenable<Result>,
): Promise<Result> {
  const source = new vscode.CancellationTokenSource();
  const cancel = () => source.cancel();
  signal?.addEventListener('abort', cancel);
  try {
    return await run(source.token);
  } finally {
    signal?.removeEventListener('abort', cancel);
    source.dispose();
  }
}
