import type { VsCode } from '../../harness';
import type { ModelServer } from '../../servers/model-server';
import { button, enter, expectEnding } from './chat';

/** Takes a turn with a retry, an approval and, where there is a terminal, a command. Returns the trace to expect. */
export async function takeTracedTurn(vscode: VsCode, server: ModelServer, message: string): Promise<string[]> {
  const isNode = vscode.host === 'node';
  const call = isNode
    ? { name: 'terminal_run', arguments: { command: 'echo ran' } }
    : { name: 'workspace_read_file', arguments: { path: '.env' } };
  server.reply({ status: 503 });
  server.reply({ calls: [call] });
  server.reply({ text: 'Done.' });
  await vscode.openChat();
  await enter(vscode, message);
  await button(vscode, 'Allow once').click();
  await expectEnding(vscode, 'Done.');
  return [
    'invoke_agent Outrigger',
    '  turn 1',
    '    chat small (error)',
    '    retry',
    '    chat small',
    `    execute_tool ${isNode ? 'terminal/run' : 'workspace/read_file'}`,
    '      approval',
    ...(isNode ? ['      terminal'] : []),
    '  turn 2',
    '    chat small',
  ];
}
