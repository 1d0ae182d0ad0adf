/** In the order in which they are shown. */
const HEALTH_SECTIONS = ['This window', 'Models', 'MCP servers', 'Other services', 'Local features'] as const;
export type HealthSection = (typeof HEALTH_SECTIONS)[number];

export const HEALTH_LABELS = {
  running: 'Checking…',
  passed: 'Passed',
  failed: 'Failed',
  inapplicable: 'Not applicable',
  cancelled: 'Cancelled',
} as const;
export type HealthState = keyof typeof HEALTH_LABELS;

/** One check as the user sees it. Every text has been redacted. */
export interface HealthResult {
  id: number;
  section: HealthSection;
  name: string;
  /** Where its requests go. */
  address?: string;
  state: HealthState;
  summary?: string;
  fix?: string;
  /** The label of a button that leads to the fix. */
  action?: string;
}

/** Such as "2 failed, 6 passed". */
export function tallyOf(results: HealthResult[]): string {
  return (['failed', 'passed', 'inapplicable', 'cancelled'] as const)
    .map((state) => [results.filter((result) => result.state === state).length, HEALTH_LABELS[state]] as const)
    .flatMap(([count, label]) => (count > 0 ? [`${count} ${label.toLowerCase()}`] : []))
    .join(', ');
}

/** The sections that have a result, in order. */
export function sectionsOf(results: HealthResult[]): [HealthSection, HealthResult[]][] {
  return HEALTH_SECTIONS.flatMap((section) => {
    const within = results.filter((result) => result.section === section);
    return within.length > 0 ? [[section, within]] : [];
  });
}
