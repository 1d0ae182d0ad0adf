import type { Finding, HealthCheck } from '../core/health';

/** What each check finds, by its name. */
export async function findingsOf(checks: HealthCheck[]): Promise<Record<string, Finding & { address?: string }>> {
  const { signal } = new AbortController();
  const found = checks.map(async ({ name, address, run }) => [name, { address, ...(await run(signal)) }]);
  return Object.fromEntries(await Promise.all(found));
}
