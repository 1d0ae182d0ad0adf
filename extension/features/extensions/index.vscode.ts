import type { Feature } from '../../core/feature';
import type { OutsideParts } from '../../vscode/outside-parts';

export function extensionsFeature(_parts: OutsideParts): Feature {
  return {};
}
