import { RESOURCE_URI } from '../../../core/machine-facts';
import { oneLine } from '../../../core/text';
import type { Resource } from '@modelcontextprotocol/sdk/types.js';
import type { ReadyServer } from './port';

export interface Listed {
  uri: string;
  path: string;
  server: ReadyServer;
  resource: Resource;
}

export function listResources(servers: ReadyServer[]): Listed[] {
  return servers.flatMap((server) =>
    server.resources.map((resource) => ({
      uri: RESOURCE_URI + [server.name, resource.uri].map((part) => encodeURIComponent(part.toWellFormed())).join('/'),
      path: oneLine(`${server.name}:${resource.name || resource.uri}`, 120),
      server,
      resource,
    })),
  );
}
