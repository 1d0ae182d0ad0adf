import Anthropic from '@anthropic-ai/sdk';
import { sdkOptions, type Link } from '../http/exchange';

export const protocolHeaders = {
  'anthropic-version': '2026-10-21',
  'anthropic-dangerous-direct-browser-access': 'true',
};

export function clientFor({ fetch }: Link): Anthropic {
  return new Anthropic({
    ...sdkOptions,
    // The SDK adds /v1, which the endpoint already ends with.
    fetch: (address, init) => fetch(new Request(address).url.replace('/v1/', '/'), init),
    authToken: null,
    streamIdleTimeout: null,
    openTelemetry: false,
  });
}
