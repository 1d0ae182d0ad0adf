import type { Storage } from '../../core/log/storage';

interface NetworkSettings {
  proxy?: unknown;
  proxySupport?: unknown;
  fetchAdditionalSupport?: unknown;
  systemCertificates?: unknown;
}

/** What the checks of the window itself need of the editor. */
export interface Editor {
  /** The host's kind, the versions, and where it runs. */
  description: string;
  /** The host's variables. Absent in a browser. */
  environment?: Record<string, string | undefined>;
  hasFolder: boolean;
  isTrusted: boolean;
  /** VS Code's own, below `http`. */
  network: NetworkSettings;
  storages: { workspace: Storage; global: Storage };
  secrets: {
    get(name: string): PromiseLike<string | undefined>;
    store(name: string, value: string): PromiseLike<void>;
    keys(): PromiseLike<string[]>;
    delete(name: string): PromiseLike<void>;
  };
  readFile(path: string): PromiseLike<Uint8Array>;
  runCommand(id: string, ...args: unknown[]): PromiseLike<unknown>;
}
