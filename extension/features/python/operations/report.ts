import type { Artifact, RunResult } from '../interpreter';
import type { RunOutcome } from './run';

const EARLIER_STATE: Record<RunOutcome['earlierState'], string | undefined> = {
  new: 'This run started with no variables.',
  kept: undefined,
  lost: 'Python was restarted since your last run: the variables, files, packages and artifacts from before are gone.',
};
const STATE_LOST =
  'Python was ended, so all variables, files, packages and artifacts are gone. The next run starts clean.';

export function endedWorker({ status }: RunResult): boolean {
  return status !== 'ok' && status !== 'error';
}

/** What matters most stands at the two ends, since a long result loses its middle. */
export function reportRun(outcome: RunOutcome): string {
  const { status, stdout, stderr, value, error, emitted, artifacts, earlierState } = outcome;
  const isEnded = endedWorker(outcome);
  const results = [
    stdout && `Output:\n${stdout.trimEnd()}`,
    stderr && `Standard error:\n${stderr.trimEnd()}`,
    ...emitted.map(
      ({ name, value: data }) => `Emitted${name ? ` ${JSON.stringify(name)}` : ''}: ${JSON.stringify(data)}`,
    ),
    value !== undefined && `Value: ${value}`,
    !isEnded && artifacts.length > 0 && `Artifacts, not yet saved:\n${artifacts.map(artifactLine).join('\n')}`,
    error && (error.traceback ?? error.message).trimEnd(),
  ].filter(Boolean);
  return [
    EARLIER_STATE[earlierState],
    ...results,
    status === 'ok' && results.length === 0 && 'It ended without output.',
    isEnded && STATE_LOST,
  ]
    .filter(Boolean)
    .join('\n');
}

export function artifactLine({ id, name, mediaType, size }: Artifact): string {
  return `- artifactId ${id}: ${name} (${mediaType}, ${size} bytes)`;
}

export function pinsOf(packages: { name: string; version: string }[]): string {
  return packages.map(({ name, version }) => `${name}==${version}`).join(', ');
}
