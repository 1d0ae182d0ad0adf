import { expect, test } from 'vitest';
import { findingsOf } from '../../testing/health';
import { agentChecks } from './health';
import { agentRig, agentServer } from './testing/rig';

test('reads each card, gives each failure its fix, and neither sends a message nor asks for a token', async () => {
  const { agent, agents, user } = await agentRig({ isRouted: false });
  const gone = await agentServer();
  await gone.close();
  user.setting = [
    agent.setting,
    { ...agent.setting, label: 'Locked', useSecretAuthToken: true },
    { ...gone.setting, label: 'Gone' },
    { label: 'Unfinished' },
  ];
  expect(await findingsOf(agentChecks(agents))).toMatchObject({
    Scribe: { state: 'passed', address: agent.origin, summary: 'Its card offers A2A 1.0 over JSONRPC.' },
    Locked: { state: 'failed', action: { command: 'outrigger.setAgentToken' } },
    Gone: { state: 'failed', summary: expect.stringContaining('could not be reached') },
    Configuration: { state: 'failed', summary: expect.stringContaining('Entry 4') },
  });
  expect([agent.sendCount(), user.prompts]).toEqual([0, []]);
});
