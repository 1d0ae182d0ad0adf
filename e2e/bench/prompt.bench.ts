import { enter, expectEnding, settingsFor, test } from '../specs/support/chat';
import { MOST_PROMPT_TOKENS, promptTokens } from '../specs/support/prompt-size';
import { format, report } from './support/figures';

test('the size of the default prompt', async ({ launch, startServer }) => {
  const server = await startServer();
  const vscode = await launch({ settings: settingsFor(server) });
  await vscode.openChat();
  const groups = ['browser', 'web', 'packages', 'notebooks', 'symbols', 'changes', 'results'];
  server.reply({ calls: [{ name: 'tools_describe', arguments: { names: groups } }] });
  server.reply({ text: 'Ready.' });
  await enter(vscode, 'Hello');
  await expectEnding(vscode, 'Ready.');

  const [first, second] = server.requests;
  const withAll = promptTokens({ ...first!, body: { ...first!.body, tools: second!.body.tools } });
  report({
    measure: 'The default prompt with the core tools, Node host',
    unit: 'tokens',
    limit: MOST_PROMPT_TOKENS,
    values: [promptTokens(first!)],
    detail: `against ${format(withAll, 'tokens')} with every group`,
  });
});
