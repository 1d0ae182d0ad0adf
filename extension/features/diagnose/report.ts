import { HEALTH_LABELS, sectionsOf, tallyOf, type HealthResult } from '../../../shared/health';
import { redact } from '../../core/redact';
import { head } from '../../core/text';
import type { Editor } from './editor';

const MAX_LENGTH = 1500;

/** Hides credentials, and the home folder, which holds the user's name. */
export function cleaned(text: string, environment: Editor['environment'], secrets: string[] = []): string {
  const home = (environment?.['HOME'] ?? environment?.['USERPROFILE'] ?? '').replace(/[\\/]+$/, '');
  const withoutHome = (whole: string) =>
    ['/', '\\'].reduce((rest, end) => rest.replaceAll(home + end, `~${end}`), whole);
  return head(redact(home ? withoutHome(text) : text, secrets), MAX_LENGTH);
}

/** Plain text. Only a check's own first line starts at the margin, whatever a server has said. */
export function reportOf(results: HealthResult[]): string {
  const sections = sectionsOf(results).map(([section, within]) =>
    [`== ${section} ==`, ...within.map(linesOf)].join('\n'),
  );
  return `${[`Outrigger health check: ${tallyOf(results)}`, ...sections].join('\n\n')}\n`;
}

function linesOf({ state, name, address, summary, fix }: HealthResult): string {
  const lines = [`[${HEALTH_LABELS[state]}] ${name}`, address, summary, fix && `Fix: ${fix}`];
  return lines
    .filter(Boolean)
    .join('\n')
    .replace(/[\r\n]+/g, '\n    ');
}
