import { vi } from 'vitest';
import { until } from '../../../../shared/testing/waiting';
import type { ApprovalMode, Decision } from '../../../../shared/permissions';
import { createRpcClient } from '../../../../shared/rpc/client';
import { answerRequest } from '../../../../shared/rpc/server';
import type { Tool } from '../../../core/tool';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../../testing/chat-rig';
import { tempStorage } from '../../../testing/temp-storage';
import { permissionsFeature } from '..';
import { machineTools } from '../machine-tools.node';
import { SavedPermissions } from '../saved-permissions';

/** The feature on the real gate, with real storage and a real folder. */
export async function permissionRig({ files = {}, tools = undefined as Tool[] | undefined, hasMachine = true } = {}) {
  const disk = await diskWorkspace(files);
  const saved = tempStorage();
  const user = { defaultMode: 'ask' as ApprovalMode, isTrusted: true };
  const inWindow = () =>
    new SavedPermissions(saved.storage, { defaultMode: () => user.defaultMode, isTrusted: () => user.isTrusted });
  const permissions = inWindow();
  const rig = await chatRig({ services: { permissions }, ...(tools && { tools }) });
  const host = { pickFile: vi.fn(), showJson: vi.fn(), inform: vi.fn(), warn: vi.fn() };
  const view = { notify: vi.fn() };
  const feature = permissionsFeature({
    permissions,
    host,
    chats: rig.chats,
    views: { all: () => [view] } as never,
    workspace: disk.workspace,
    tools: () => rig.capabilities.tools,
    machineTools: hasMachine ? machineTools(disk.workspace) : undefined,
  });
  rig.capabilities.tools.push(...(feature.tools ?? []));
  rig.capabilities.contextSources.push(...feature.contextSources!);
  const rpc = createRpcClient(async (message) =>
    rpc.receive((await answerRequest(feature.handlers!, message, view as never))!),
  );

  /** Has the model make one call. Returns its row and result, and whether it waited for `answer`. */
  async function call(
    name: string,
    input: object,
    answer: Decision | ((row: number) => Promise<Decision>) = { allowed: true },
    chat = rig.chat,
  ) {
    rig.server.reply({ calls: [{ name, arguments: input }] });
    rig.server.reply({ text: 'Done.' });
    const index = chat.log.state.rowCount + 1;
    await chat.send('Go', []);
    await until(() => ['approval', 'idle'].includes(chat.status.activity.kind));
    const asked = chat.status.activity.kind === 'approval';
    if (asked) await chat.approvals.decide(index, typeof answer === 'function' ? await answer(index) : answer);
    await chat.settled();
    const result = rig.messages().findLast(({ role }) => role === 'tool')!.content as string;
    return { asked, result, row: (await rowsOf(chat))[index] };
  }

  return { ...rig, disk, saved, user, inWindow, permissions, host, view, feature, rpc, call };
}
