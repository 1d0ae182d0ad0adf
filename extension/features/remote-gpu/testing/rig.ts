import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { SSH_USER, startSshServer, type SshOptions } from '../../../../e2e/servers/ssh-server';
import type { Connection } from '../../../providers/provider';
import { modelServer } from '../../../testing/model-host';
import { RemoteHosts } from '../hosts.node';
import type { Questions, RemoteEditor } from '../ports';

export const PASSWORD = 'correct horse';

export async function sshServer(options?: Partial<SshOptions>) {
  const server = await startSshServer({ password: PASSWORD, ...options });
  onTestFinished(() => server.close());
  return server;
}

/** A path in a new folder, with `text` in it if there is any. */
export function scratchFile(text?: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'outrigger-ssh-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (text !== undefined) writeFileSync(join(folder, 'file'), text);
  return join(folder, 'file');
}

/** The host "gpu", with a model server behind it, and a user who trusts its key and types what is in `typed`. */
export async function remoteRig(options: Partial<SshOptions> = {}, entry: object = {}) {
  const ollama = await modelServer({ models: ['big'] });
  const ollamaPort = Number(new URL(ollama.origin).port);
  const ssh = await sshServer({ ollamaPort, ...options });
  const profile = {
    id: 'gpu',
    host: '127.0.0.1',
    port: ssh.port,
    username: SSH_USER,
    auth: 'password',
    ollamaPort,
    ...entry,
  };
  const state = { setting: [profile] as unknown, servers: [] as Connection[], typed: [PASSWORD] };
  const secrets = new Map<string, string>();
  const memory = new Map<string, unknown>();
  const editor = {
    secrets: {
      get: async (name) => secrets.get(name),
      store: async (name, value) => void secrets.set(name, value),
      delete: async (name) => void secrets.delete(name),
      keys: async () => [...secrets.keys()],
    },
    memory: { get: (name) => memory.get(name), update: async (name, value) => void memory.set(name, value) },
    agentPath: undefined as string | undefined,
    readSetting: () => state.setting,
    writeSetting: async (entries) => void (state.setting = JSON.parse(JSON.stringify(entries))),
    setTunnelled: (servers) => void (state.servers = servers),
    confirmHostKey: vi.fn<Questions['confirmHostKey']>(async () => true),
    askSecret: vi.fn<Questions['askSecret']>(async () => state.typed.shift()),
    onModelsChanged: vi.fn(),
    onListChanged: vi.fn(),
    onDrop: vi.fn(),
  } satisfies RemoteEditor;
  const hosts = new RemoteHosts(editor);
  onTestFinished(() => hosts.dispose());

  return {
    ollama,
    ssh,
    profile,
    state,
    secrets,
    memory,
    editor,
    hosts,
    /** Connects afresh. Gives the problem if there is one, or else the state. */
    async connect(id = 'gpu'): Promise<string> {
      hosts.disconnect(id);
      const outcome = await hosts.connect(id);
      return outcome.problem ?? outcome.state;
    },
    listed: () => hosts.list().hosts[0]!,
    address: () => state.servers[0]!.tunnel!.address,
  };
}
