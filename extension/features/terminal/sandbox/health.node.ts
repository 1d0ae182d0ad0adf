import type { Finding, HealthCheck } from '../../../core/health';
import type { CommandHost } from '../command-host';
import { probeSandbox } from './index.node';

export function sandboxChecks(host: Pick<CommandHost, 'sandboxSetting'>): HealthCheck[] {
  async function run(): Promise<Finding> {
    const setting = host.sandboxSetting();
    if (setting === 'off') {
      const action = { label: 'Open setting', setting: 'outrigger.terminal.sandbox' };
      return { state: 'inapplicable', summary: 'Your settings turn the sandbox off.', action };
    }
    const found = await probeSandbox();
    if (!('missing' in found)) return { state: 'passed', summary: 'An empty command ran in it.' };
    const outcome = setting === 'required' ? 'your settings let no command run' : 'commands run with all your rights';
    return { state: 'failed', summary: `There is no working sandbox, so ${outcome}.`, fix: found.missing };
  }
  return [{ section: 'Local features', name: 'Sandbox', run }];
}
