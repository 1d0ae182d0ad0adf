import { parseJson } from './json';

export interface SecretStore {
  keys(): PromiseLike<string[]>;
  get(name: string): PromiseLike<string | undefined>;
}

/** The fields of a stored record that are secret. The others are addresses, names and versions. */
const SECRET_FIELD = /^(key|value|headers)$|(token|secret)$/i;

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
