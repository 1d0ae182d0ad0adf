import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { Provider } from '../../providers/provider';
import type { ModelOf } from './switching';

export interface EmbeddedParts {
  views: Views;
  /** These two are asked for on first use, because they are built from this feature's provider. */
  chats(): Chats;
  modelOf: ModelOf;
}

/** Models that run in a worker of the side bar's page. */
export function embeddedFeature(parts: EmbeddedParts): Feature & { loadProvider(): Promise<Provider> } {
  const start = async () => (await import('./service.vscode')).startService(parts);
  let starting: ReturnType<typeof start> | undefined;
  const service = () => (starting ??= start());
  return {
    loadProvider: async () => (await service()).provider,
    healthChecks: async (context) => (await service()).healthChecks(context),
    handlers: { 'embedded/report': async ({ worker, report }) => (await service()).workers.receive(worker, report) },
    commands: { 'outrigger.removeDownloadedModels': async () => (await service()).removeDownloads() },
  };
}
