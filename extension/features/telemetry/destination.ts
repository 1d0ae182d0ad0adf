import { isLoopback } from '../../providers/endpoint';
import type { TelemetrySettings } from './settings';

export interface Destination {
  kind: TelemetrySettings['destination'];
  url: string;
  origin: string;
  /** Those that are no secret. */
  headers: Record<string, string>;
}

const LANGSMITH = 'https://api.smith.langchain.com';
const SETTING = 'outrigger.telemetry.endpoint';

/** Where spans go. Throws when the settings name no place that may get them. */
export function destinationOf({ destination: kind, endpoint, langsmithProject }: TelemetrySettings): Destination {
  const isLangSmith = kind === 'langsmith';
  const url = parseEndpoint(endpoint || (isLangSmith ? LANGSMITH : ''));
  const path = url.pathname.replace(/\/+$/, '') || (isLangSmith ? '/otel' : '');
  const tracesPath = path.endsWith('/v1/traces') ? path : `${path}/v1/traces`;
  const project = isLangSmith ? langsmithProject : '';
  if (/[^ -~]/.test(project)) {
    throw new Error('outrigger.telemetry.langsmithProject is sent as a header, so it can hold only ASCII characters.');
  }
  const headers: Destination['headers'] = project ? { 'langsmith-project': project } : {};
  return { kind, url: url.origin + tracesPath + url.search, origin: url.origin, headers };
}

// The messages never quote the address: it may hold a password.
function parseEndpoint(address: string): URL {
  if (!address) throw new Error(`Set ${SETTING} to your collector’s address.`);
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Error(`${SETTING} must be a URL that starts with https://, or with http:// for this machine.`);
  }
  const url = new URL(address);
  if (url.protocol === 'http:' && !isLoopback(address)) {
    throw new Error(`${SETTING} must use https, unless it is at localhost, 127.0.0.1 or [::1].`);
  }
  if (
    url.username ||
    url.password ||
    [...url.searchParams.keys()].some((name) => /key|token|secret|pass/i.test(name))
  ) {
    throw new Error(`${SETTING} must not hold a password or key. Run “Outrigger: Configure Telemetry Credentials”.`);
  }
  return url;
}
