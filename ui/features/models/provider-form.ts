import { create, type StoreApi, type UseBoundStore } from 'zustand';
import type { ConnectionForm, ConnectionTest } from '../../../shared/contract/models';
import { messageOf } from '../../../shared/errors';
import type { ProviderKind } from '../../../shared/models';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import { presets, type PresetName } from './presets';

export interface HeaderRow {
  id: number;
  name: string;
  value: string;
}

interface ProviderForm {
  preset: PresetName;
  provider: ProviderKind;
  baseUrl: string;
  headers: HeaderRow[];
  model: string;
  label: string;
  /** Undefined until the user decides, or a first run suggests it. */
  makeDefault?: boolean;
  keyStored?: boolean;
  test?: ConnectionTest;
  pending?: 'key' | 'sign-in' | 'test' | 'save';
  error?: string;
}

/** Outlives the dialog, so that closing it by accident loses nothing. */
export const useProviderForm: UseBoundStore<StoreApi<ProviderForm>> = create<ProviderForm>(() => ({
  preset: 'OpenAI',
  provider: presets.OpenAI.provider,
  baseUrl: presets.OpenAI.baseUrl,
  headers: [],
  model: '',
  label: '',
}));

export function choosePreset(preset: PresetName): void {
  const { provider, baseUrl } = presets[preset];
  // Headers may hold one server's token, which must not reach the next.
  useProviderForm.setState({ headers: [], model: '' });
  changeServer({ preset, provider, baseUrl });
}

/** A key belongs to one protocol and one address. */
export function changeServer(change: Partial<Pick<ProviderForm, 'preset' | 'provider' | 'baseUrl'>>): void {
  changeConnection({ ...change, keyStored: undefined });
}

export function changeHeaders(headers: HeaderRow[]): void {
  changeConnection({ headers });
}

export function askForKey(): Promise<void> {
  return run('key', async (connection) =>
    (await rpc.request('models/set-key', connection)) ? { keyStored: true, test: undefined } : {},
  );
}

export function signIn(): Promise<void> {
  return run('sign-in', async (connection) =>
    (await rpc.request('account/sign-in', connection)) ? { keyStored: true, test: undefined } : {},
  );
}

export function cancelSignIn(): void {
  rpc.request('account/cancel-sign-in', {}).catch(reportProblem);
}

export function testConnection(): Promise<void> {
  return run('test', async (connection) => ({ test: await rpc.request('models/test', connection) }));
}

export function saveProvider(chatId: string, onSaved: () => void): Promise<void> {
  return run('save', async (connection) => {
    const { model, label, makeDefault = false } = useProviderForm.getState();
    if (!model.trim()) throw new Error('Enter a model. Test connection lists those that the server has.');
    const profile = { ...connection, model: model.trim(), label: label.trim() || undefined };
    await rpc.request('models/add', { ...profile, chatId, makeDefault });
    onSaved();
    useProviderForm.setState(useProviderForm.getInitialState(), true);
    return {};
  });
}

/** Counts actions and edits of the connection, so that an answer about an earlier one is dropped. */
let revision = 0;

function changeConnection(change: Partial<ProviderForm>): void {
  revision++;
  useProviderForm.setState({ ...change, test: undefined, pending: undefined, error: undefined });
}

async function run(
  pending: ProviderForm['pending'],
  action: (connection: ConnectionForm) => Promise<Partial<ProviderForm>>,
): Promise<void> {
  if (useProviderForm.getState().pending === 'save') return;
  const started = ++revision;
  useProviderForm.setState({ pending, error: undefined });
  let outcome: Partial<ProviderForm>;
  try {
    outcome = await action(readConnection(useProviderForm.getState()));
  } catch (error) {
    outcome = { error: messageOf(error) };
  }
  if (started === revision) useProviderForm.setState({ ...outcome, pending: undefined });
}

/** Checks only what the host cannot see. It judges the address and the headers themselves. */
function readConnection({ provider, baseUrl, headers }: ProviderForm): ConnectionForm {
  if (!baseUrl.trim()) throw new Error('Enter the server’s address.');
  if (baseUrl.includes('//RESOURCE.')) throw new Error('Replace RESOURCE in the address with your resource’s name.');
  const entries = headers
    .map(({ name, value }) => [name.trim(), value.trim()] as const)
    .filter(([name, value]) => name || value);
  const seen = new Set<string>();
  for (const [name] of entries) {
    if (!name) throw new Error('A header has a value but no name.');
    if (seen.has(name.toLowerCase())) throw new Error(`The header "${name}" is listed twice.`);
    seen.add(name.toLowerCase());
  }
  return { provider, baseUrl: baseUrl.trim(), headers: Object.fromEntries(entries) };
}
