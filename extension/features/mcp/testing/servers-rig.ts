import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished, vi } from 'vitest';
import type { McpServerState } from '../../../../shared/mcp';
import { eventually } from '../../../../shared/testing/waiting';
import { diskWorkspace } from '../../../core/workspace/testing/disk-workspace';
import { toolContext } from '../../../core/workspace/testing/tool-context';
import { tempStorage } from '../../../testing/temp-storage';
import { createRig } from '../connection/testing/rig';
import type { McpHost } from '../host';
import { Servers } from '../servers';

/** The servers on a real folder, real storage and the real connector. No wait takes any time. */
export async function serversRig(setting: unknown = [], ...given: Parameters<typeof diskWorkspace>) {
  const disk = await diskWorkspace(...given);
  const { connector, stored, askSecret } = createRig();
  const connect = vi.spyOn(connector, 'connect');
  const settings = { value: setting, readOnlyTools: [] as string[] };
  const waits: number[] = [];
  const host = {
    workspace: disk.workspace,
    storage: tempStorage().storage,
    machine: { environment: {}, pathOf: fileURLToPath, uriOf: (path) => pathToFileURL(path).href },
    secrets: {
      get: async (key) => stored.get(key),
      store: async (key, value) => void stored.set(key, value),
      delete: async (key) => void stored.delete(key),
    },
    setting: () => settings.value,
    readOnlyTools: () => settings.readOnlyTools,
    loadConnector: async () => connector,
    askInput: vi.fn(),
    sleep: async (milliseconds) => void waits.push(milliseconds),
    announce: vi.fn(),
    onChange() {},
    onOffersChanged: vi.fn(),
  } satisfies McpHost;

  function openWindow(): Servers {
    const opened = new Servers(host);
    onTestFinished(() => opened.close());
    return opened;
  }
  const servers = openWindow();
  const info = async (name: string, of = servers) => (await of.inventory()).servers.find((each) => each.name === name)!;

  return {
    disk,
    host,
    settings,
    servers,
    connect,
    stored,
    askSecret,
    waits,
    openWindow,
    info,
    toolNames: () => servers.catalog.list().map(({ name }) => name),

    async until(name: string, state: McpServerState, of = servers) {
      await eventually(async () => expect(await info(name, of)).toMatchObject({ state }));
      return info(name, of);
    },

    async allow(name: string) {
      const { id, digest } = await info(name);
      await servers.allow(id, digest!);
    },

    async call(name: string, input: object = {}, context = toolContext()) {
      const tool = servers.catalog.list().find((each) => each.name === name)!;
      return (await tool.prepare(input, context)).run(context);
    },
  };
}
