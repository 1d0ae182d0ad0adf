import type { ProviderKind } from '../../../shared/models';
import type { Finding, HealthCheck, HealthContext } from '../../core/health';
import type { PageWorkers } from './page-workers';
import type { ModelOf } from './switching';

const FIX =
  'Turn on hardware acceleration, and update the graphics driver. On Linux, WebGPU may need the flags --enable-unsafe-webgpu and --enable-features=Vulkan.';

export function webGpuChecks(
  workers: PageWorkers,
  modelOf: ModelOf,
  { selection, view }: HealthContext,
): HealthCheck[] {
  function provider(): ProviderKind | undefined {
    try {
      return modelOf(selection).server.provider;
    } catch {
      // The check of the chat's model says why.
      return undefined;
    }
  }

  async function run(signal: AbortSignal): Promise<Finding> {
    // In the page that asked, which is open already. The side bar's would have to be brought forward.
    const worker = await workers.start('downloads', signal, view);
    const { hasWebGpu } = await worker.call('probe', null, signal);
    worker.end();
    return hasWebGpu ? { state: 'passed', summary: 'This window has a WebGPU adapter.' } : withoutGpu(provider());
  }
  return [{ section: 'Local features', name: 'WebGPU', run }];
}

function withoutGpu(provider: ProviderKind | undefined): Finding {
  const none = 'This window has none';
  const action = { label: 'Choose model', dialog: 'models' };
  if (provider === 'litert')
    return { state: 'failed', summary: `${none}, so this chat’s model cannot run.`, fix: FIX, action };
  if (provider === 'transformers')
    return { state: 'failed', summary: `${none}, so this chat’s model runs slowly, on the CPU.`, fix: FIX, action };
  return { state: 'inapplicable', summary: `${none}. Only a model that runs in the window needs it.` };
}
