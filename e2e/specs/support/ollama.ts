import type { Locator } from '@playwright/test';
import type { VsCode } from '../../harness';
import type { Settings } from '../../harness/settings';

export const modelsView = ({ chat }: VsCode): Locator => chat.getByRole('dialog', { name: 'Ollama models' });

/** A new user's settings, on a machine that runs this Ollama. */
export function expecting({ origin }: { origin: string }): Settings {
  return {
    'outrigger.showDefaultProfiles': false,
    'outrigger.localServers': [{ label: 'Ollama', provider: 'ollama', baseUrl: origin }],
  };
}

export async function pull(vscode: VsCode, model: string): Promise<void> {
  const name = modelsView(vscode).getByRole('textbox', { name: 'Pull a model' });
  await name.fill(model);
  await name.press('Enter');
}
