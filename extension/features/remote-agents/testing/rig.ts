import { onTestFinished } from 'vitest';
import { startAgent } from '../../../../e2e/servers/a2a';
import type { ApprovalMode } from '../../../../shared/permissions';
import { sleep } from '../../../core/abort';
import type { Chat } from '../../../core/chat/chat';
import { editsOn } from '../../../core/edits/testing/edits';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { Agents } from '../agents';

interface Options {
  version?: string;
  streaming?: boolean;
  binding?: string;
  mode?: ApprovalMode;
  files?: Record<string, string>;
  /** By default the chat is routed to the agent. */
  isRouted?: boolean;
}

export async function agentServer(options?: Parameters<typeof startAgent>[0]) {
  const agent = await startAgent(options);
  onTestFinished(async () => void (await agent.close()));
  return agent;
}

/** A real chat, with a model and an agent on loopback. Waits are recorded, and take next to no time. */
export async function agentRig({ mode = 'auto', files = {}, isRouted = true, ...options }: Options = {}) {
  const agent = await agentServer(options);
  const disk = await diskWorkspace(files);
  const secrets = new Map<string, string>();
  const user = { setting: [agent.setting] as unknown, tokens: [] as string[], prompts: [] as string[] };
  const waits: number[] = [];
  const logged: string[] = [];
  let current: Chat;
  const agents = new Agents({
    chats: { get: async () => current },
    edits: editsOn(disk.workspace).edits,
    setting: () => user.setting,
    secrets: {
      get: async (key) => secrets.get(key),
      store: async (key, value) => void secrets.set(key, value),
      delete: async (key) => void secrets.delete(key),
    },
    askForToken: async (prompt) => (user.prompts.push(prompt), user.tokens.shift()),
    sleep: (milliseconds, signal) => (waits.push(milliseconds), sleep(20, signal)),
    log: (line) => void logged.push(line),
    onChanged: () => {},
  });
  await agents.refresh();
  const rig = await chatRig({
    tools: agents.tools().map((tool) => ({ ...tool, specialty: undefined })),
    services: {
      answerRouted: (gate) => agents.answer(gate),
      permissions: { standingOf: async () => ({ mode }), remember: async () => {} },
    },
  });
  current = rig.chat;
  if (isRouted) await agents.route(current.id, 'scribe');
  const rows = () => rowsOf(current);
  return {
    ...rig,
    agent,
    agents,
    disk,
    user,
    waits,
    logged,
    secrets,
    rows,
    lastRow: async () => (await rows()).at(-1),
    answers: async () => (await rows()).flatMap((row) => (row.kind === 'reply' ? row.answer : [])),
    reload: async () => (current = await rig.afterCrash()),
    fork: async (row: number) => (current = await rig.chats.get(await rig.chats.fork(current.id, row))),
    async decide(allowed: boolean) {
      const row = await rig.waitingRow();
      const shown = (await rows())[row];
      await current.approvals.decide(row, { allowed });
      return shown;
    },
  };
}

/** A promise that the test settles. */
export function hold(): { held: Promise<void>; release(): void } {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  return { held, release };
}
