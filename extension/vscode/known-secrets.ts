import * as vscode from 'vscode';
import * as z from 'zod';
import { storedSecrets, withDeadline } from '../core/stored-secrets';
import { rawSetting } from './settings';

const profiles = z.array(z.object({ headers: z.record(z.string(), z.string()) }).catch({ headers: {} })).catch([]);

/** A shorter value of a profile's header is a word or a version, which would be hidden wherever it occurs. */
const SHORTEST_HEADER = 12;

/** The stored secrets and the profiles' headers. They are read when first asked for, and again after a change. */
export function knownSecrets(secrets: vscode.SecretStorage): { read(): Promise<string[]>; dispose(): void } {
  let known: Promise<string[]> | undefined;
  const forget = () => (known = undefined);
  const listeners = [secrets.onDidChange(forget), vscode.workspace.onDidChangeConfiguration(forget)];
  const readStored = withDeadline(() => storedSecrets(secrets));
  async function load(): Promise<string[]> {
    const headers = profiles.parse(rawSetting('profiles')).flatMap((profile) => Object.values(profile.headers));
    return [...(await readStored()), ...headers.filter(({ length }) => length >= SHORTEST_HEADER)];
  }
  return {
    read: () =>
      (known ??= load().catch((error: unknown) => {
        forget();
        throw error;
      })),
    dispose: () => listeners.forEach((listener) => listener.dispose()),
  };
}
