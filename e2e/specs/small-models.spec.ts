import { enter, expect, expectEnding, feed, settingsFor, test } from './support/chat';

const path = '.agents/skills/release/SKILL.md';
const files = { [path]: '---\nname: release\ndescription: Publish a new version.\n---\nTag the commit first.\n' };

test('an Ollama model starts with 16 tools, and finds a skill and another tool @extra', async ({
  launch,
  startServer,
}) => {
  const server = await startServer();
  const vscode = await launch({ files, settings: settingsFor(server, { provider: 'ollama' }) });
  server.reply({ calls: [{ name: 'skills_search', arguments: { query: 'publish' } }] });
  server.reply({ calls: [{ name: 'skills_load', arguments: { name: 'release' } }] });
  server.reply({ calls: [{ name: 'tools_search', arguments: { query: 'subagent' } }] });
  server.reply({ text: 'Ready to tag.' });
  await vscode.openChat();
  await enter(vscode, 'Publish it');
  await expectEnding(vscode, 'Ready to tag.');

  await expect(feed(vscode)).toContainText('Find skills for “publish”');
  const bodies = server.requests.map(({ body }) => body).filter((body) => body?.messages);
  expect(bodies.map(({ tools }) => (tools as unknown[]).length)).toEqual([16, 19, 19, 20]);
  expect(JSON.stringify(bodies[1]!.messages)).toContain('To use a skill, get it with skills_load.');
  expect(JSON.stringify(bodies[2]!.messages)).toContain('Tag the commit first.');
  expect(server.rejections).toEqual([]);
});
