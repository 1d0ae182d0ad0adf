import { NeedsCredential, type HttpAddress } from '../../extension/features/mcp/connection/port';
import { at, createRig, signal } from '../../extension/features/mcp/connection/testing/rig';

export interface Scenario {
  name: string;
  url: string;
  client_id?: string;
  client_secret?: string;
  private_key_pem?: string;
}

/** The suite expects this ID, and never fetches it. */
const DESCRIBED_CLIENT = 'https://conformance-test.local/client-metadata.json';

function settingsFor({ name, client_id: clientId }: Scenario): HttpAddress['oauth'] {
  if (name === 'auth/basic-cimd') return { clientId: DESCRIBED_CLIENT };
  return { clientId, grant: name.includes('client-credentials') ? 'client_credentials' : undefined };
}

/** Does what a user would: connects, runs each tool, and signs in again when told to, twice at most. */
export async function play(scenario: Scenario): Promise<void> {
  const rig = createRig();
  // A password box drops line breaks.
  rig.askSecret.mockResolvedValue(scenario.client_secret ?? scenario.private_key_pem?.replaceAll('\n', ''));

  async function runTools(): Promise<void> {
    const connection = await rig.open(at(scenario, { oauth: settingsFor(scenario) }), { isInteractive: true });
    try {
      for (const { name } of await connection.listTools(signal)) {
        const input = name === 'add_numbers' ? { a: 2, b: 3 } : {};
        await connection.callTool(name, input, { signal, onElicit: async () => ({ action: 'accept' }) });
      }
    } finally {
      await connection.close();
    }
  }

  for (let signIns = 2; ; signIns--) {
    try {
      return await runTools();
    } catch (error) {
      if (!(error instanceof NeedsCredential) || signIns === 0) throw error;
    }
  }
}
