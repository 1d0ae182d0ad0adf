import * as vscode from 'vscode';
import { byteSize, counted } from '../../../shared/amounts';
import type { HealthCheck, HealthContext } from '../../core/health';
import type { Provider } from '../../providers/provider';
import { withoutLinks } from '../../vscode/notifications';
import { setting } from '../../vscode/settings';
import { Engine } from './engine';
import { webGpuChecks } from './health';
import type { EmbeddedParts } from './index.vscode';
import { PageWorkers } from './page-workers';
import { embeddedProvider } from './provider';
import { unloadOnSwitch } from './switching';

interface Service {
  provider: Provider;
  workers: PageWorkers;
  healthChecks(context: HealthContext): HealthCheck[];
  removeDownloads(): Promise<void>;
}

export function startService({ views, chats, modelOf }: EmbeddedParts): Service {
  // Always the side bar's: VS Code gives editor tabs another origin, and with it another cache.
  const workers = new PageWorkers(views.sideBar);
  const engine = new Engine(workers, {
    mirrors: () => ({ models: setting('embedded.modelMirror'), runtime: setting('embedded.runtimeMirror') }),
    confirm: async (question, detail) =>
      (await vscode.window.showInformationMessage(withoutLinks(question), { modal: true, detail }, 'Download')) !==
      undefined,
  });
  chats().listen({ status: unloadOnSwitch(engine, modelOf) });
  return {
    provider: embeddedProvider(engine),
    workers,
    healthChecks: (context) => webGpuChecks(workers, modelOf, context),
    removeDownloads: () => removeDownloads(engine),
  };
}

async function removeDownloads(engine: Engine): Promise<void> {
  const items = Object.entries(await engine.listDownloads()).map(([label, bytes]) => ({
    label,
    description: byteSize(bytes),
  }));
  if (items.length === 0) return void vscode.window.showInformationMessage('No model has been downloaded here.');
  const options = { canPickMany: true, ignoreFocusOut: true, title: 'Remove which downloads?' } as const;
  const chosen = (await vscode.window.showQuickPick(items, options)) ?? [];
  if (chosen.length === 0) return;
  await engine.removeDownloads(chosen.map(({ label }) => label));
  void vscode.window.showInformationMessage(`Removed ${counted(chosen.length, 'download')}.`);
}
