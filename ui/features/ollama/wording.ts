import { byteSize, exactCount } from '../../../shared/amounts';
import type { InstalledModel, Pull } from '../../../shared/ollama';

const ABILITIES = { tools: 'Tools', vision: 'Vision', thinking: 'Thinking' };

export function summaryOf({ bytes, parameters, capabilities = [], isCloud }: InstalledModel): string {
  const abilities = [...Object.keys(ABILITIES), 'embedding'].filter((name) => capabilities.includes(name));
  return [isCloud ? 'cloud' : bytes && byteSize(bytes), parameters, ...abilities].filter(Boolean).join(' · ');
}

export function factsOf(model: InstalledModel): Record<string, string | undefined> {
  const { bytes, window, capabilities } = model;
  const support = (name: string) => (capabilities ? (capabilities.includes(name) ? 'Yes' : 'No') : 'Not reported');
  return {
    Size: bytes && !model.isCloud ? byteSize(bytes) : undefined,
    Family: model.family,
    Parameters: model.parameters,
    Quantization: model.quantization,
    Window: window ? `Up to ${exactCount(window)} tokens` : undefined,
    ...Object.fromEntries(Object.entries(ABILITIES).map(([name, label]) => [label, support(name)])),
  };
}

export function progressOf({ state, stage, completed, total }: Pull): string {
  const bytes = total > 0 ? `${byteSize(completed)} of ${byteSize(total)}` : '';
  if (state === 'done') return 'Installed';
  if (state !== 'running') return `${state === 'paused' ? 'Paused' : 'Failed'}${bytes && ` at ${bytes}`}`;
  if (stage === 'manifest') return 'Asking the registry…';
  if (stage === 'verifying') return 'Verifying…';
  return bytes ? `${bytes}, ${Math.floor((completed / total) * 100)}%` : 'Downloading…';
}
