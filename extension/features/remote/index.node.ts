import type { ExtensionContext } from 'vscode';
import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { Connection } from '../../providers/provider';

export function remoteFeature(
  _context: ExtensionContext,
  _parts: { views: Views; setTunnelled(servers: Connection[]): void },
): Feature {
  return {};
}
