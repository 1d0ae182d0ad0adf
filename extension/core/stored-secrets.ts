import { unlessAborted } from './abort';
import { parseJson } from './json';

export interface SecretStore {
  keys(): PromiseLike<string[]>;
  get(name: string): PromiseLike<string | undefined>;
}

export interface Secrets extends SecretStore {
  store(name: string, value: string): PromiseLike<void>;
  delete(name: string): PromiseLike<void>;
}

/** The fields of a stored record that are secret. The others are addresses, names and versions. */
const SECRET_FIELD = /^(key|value|headers)$|(token|secret)$/i;

const LONGEST_READ_MS = 30_000;

/**
 * A locked keyring may never answer, and whatever waits for it would pile up. So a read fails after half a minute, and
 * later ones fail at once until that one has ended.
 */
export function withDeadline<Value>(read: () => Promise<Value>): () => Promise<Value> {
  const underWay = new Set<AbortSignal>();
  return async () => {
    for (const earlier of underWay) earlier.throwIfAborted();
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error('The secret storage does not answer.')), LONGEST_READ_MS);
    underWay.add(deadline.signal);
    const reading = read().finally(() => {
      clearTimeout(timer);
      underWay.delete(deadline.signal);
    });
    return unlessAborted(reading, deadline.signal);
  };
}

/** Every key, token and password in the store, for `redact` to hide. */
export async function storedSecrets(store: SecretStore): Promise<string[]> {
  const texts = await Promise.all((await store.keys()).map((name) => store.get(name)));
  return texts.flatMap((text) => {
    const record = parseJson(text);
    return typeof record === 'object' && record ? secretsIn(record, false) : text ? [text] : [];
  });
}

function secretsIn(value: unknown, isSecret: boolean): string[] {
  if (typeof value === 'string') return isSecret && value ? [value] : [];
  if (typeof value !== 'object' || !value) return [];
  return Object.entries(value).flatMap(([name, each]) => secretsIn(each, isSecret || SECRET_FIELD.test(name)));
}
