import * as z from 'zod';
import { returns } from './method';

/** An entry of `outrigger.remoteHosts`, with its defaults filled in. */
export interface HostProfile {
  id: string;
  host: string;
  port: number;
  username: string;
  auth: 'agent' | 'key' | 'password';
  keyFile?: string;
  /** On that machine's loopback. */
  ollamaPort: number;
}

export interface RemoteHost {
  profile: HostProfile;
  /** `asking`: the editor shows a question about it. */
  state: 'disconnected' | 'connecting' | 'asking' | 'connected';
  /** Why the last connection failed or ended. */
  problem?: string;
  /** The pinned key's type and fingerprint. */
  hostKey?: string;
  /** One line for each GPU, or one that says why none is known. */
  hardware: string[];
}

export interface RemoteHostList {
  hosts: RemoteHost[];
  /** One for each entry of the setting that cannot be used. */
  problems: string[];
}

const host = z.object({ id: z.string() });

export const remoteRequests = {
  'remote/list': returns<RemoteHostList>()(z.object({})),
  /** `entry` is checked as the setting's entries are. `replaces` is the id that it had. */
  'remote/save': returns()(z.object({ entry: z.unknown(), replaces: z.string().optional() })),
  'remote/remove': returns()(host),
  /** Answers when the attempt is over. Its outcome is in the list. */
  'remote/connect': returns()(host),
  /** Also cancels an attempt. */
  'remote/disconnect': returns()(host),
  'remote/forget-key': returns()(host),
};

export interface RemoteNotifications {
  'remote/changed': RemoteHostList;
}
