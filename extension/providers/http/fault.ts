import { isObject, parseJson } from '../../core/json';

/** An error as a server reported it. It may echo the key. */
export interface Fault {
  status?: number;
  message: string;
  /** The error's code, type and parameter, for matching. */
  labels: string;
  retryAfterMs?: number;
}

const statusByLabel: [RegExp, number][] = [
  [/overloaded/, 529],
  [/rate_limit/, 429],
  [/authentication_error/, 401],
];

export function faultInResponse({ status, headers }: Response, text: string): Fault {
  return { ...faultIn(parseJson(text) ?? text), status, retryAfterMs: retryAfter(headers) };
}

/** Reads the many shapes of an error body. */
export function faultIn(body: unknown): Fault {
  const outer: unknown = Array.isArray(body) ? body[0] : body;
  const error = isObject(outer) ? (outer.error ?? outer) : outer;
  if (!isObject(error)) return { message: textOf(error), labels: '' };
  const labels = [error.code, error.type, error.param].filter((label) => typeof label === 'string').join(' ');
  const code = Number(error.code);
  // OpenRouter keeps the upstream service's own words here.
  const upstream = isObject(error.metadata) ? error.metadata.raw : undefined;
  return {
    status: code >= 400 && code < 600 ? code : statusByLabel.find(([label]) => label.test(labels))?.[1],
    message: `${textOf(error.message ?? error.detail ?? error)} ${textOf(upstream)}`.trim(),
    labels,
  };
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '');
}

function retryAfter(headers: Headers): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const waits = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
