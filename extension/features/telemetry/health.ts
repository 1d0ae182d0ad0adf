import { messageOf } from '../../../shared/errors';
import { sleep } from '../../core/abort';
import type { Finding, HealthAction, HealthCheck } from '../../core/health';
import type { SecretStore } from '../../core/stored-secrets';
import { storedHeaders } from './credentials';
import { destinationOf, type Destination } from './destination';
import { OtlpExporter } from './exporter';
import type { TelemetrySettings } from './settings';

const action: HealthAction = { label: 'Open setting', setting: 'outrigger.telemetry.endpoint' };

/** For while the export is on. */
export function collectorChecks(settings: TelemetrySettings, store: SecretStore): HealthCheck[] {
  const check = { section: 'Other services', name: 'Telemetry collector' } as const;
  try {
    const destination = destinationOf(settings);
    // Its path may hold a tenant's key.
    return [{ ...check, address: destination.origin, run: (signal) => examine(destination, store, signal) }];
  } catch (error) {
    return [{ ...check, run: () => failure(error) }];
  }
}

function examine(destination: Destination, store: SecretStore, signal: AbortSignal): Promise<Finding> {
  const credentials = () => storedHeaders(store, destination);
  return new OtlpExporter({ destination, credentials, signal, sleep, report() {} })
    .probe()
    .then((): Finding => ({ state: 'passed', summary: 'It accepted an export without spans.' }), failure);
}

function failure(error: unknown): Finding {
  const fix = 'Check that the collector runs, its address in the settings, and its credentials.';
  return { state: 'failed', summary: messageOf(error), fix, action };
}
