import type { Feature } from '../../core/feature';
import type { OutsideParts } from '../../vscode/outside-parts';

export function agentsFeature(_parts: OutsideParts): Feature {
  return {};
}
