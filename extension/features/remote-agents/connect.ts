import { AgentCard } from '@a2a-js/sdk';
import { ClientFactory, JsonRpcTransportFactory, RestTransportFactory, type Client } from '@a2a-js/sdk/client';
import { Buffer as PortableBuffer } from 'buffer/index.js';
import type { Card } from './card';

// The SDK reads and writes files with the global `Buffer`, which a Web Worker lacks.
if (!('Buffer' in globalThis)) Object.assign(globalThis, { Buffer: PortableBuffer });

/** The SDK is shown only the endpoint that was checked, so it can choose no other. */
export function connect({ endpoint, streams }: Card, fetchImpl: typeof fetch): Promise<Client> {
  const options = { fetchImpl, legacyCompat: { enabled: true } };
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory(options), new RestTransportFactory(options)],
    // An agent that does not stream then names its task at once, rather than when it is done.
    clientConfig: { polling: true },
  });
  return factory.createFromAgentCard(
    AgentCard.fromJSON({ supportedInterfaces: [endpoint], capabilities: { streaming: streams } }),
  );
}
