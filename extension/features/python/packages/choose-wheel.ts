import { clean, explain, rcompare } from '@renovatebot/pep440';
import { oneLine } from '../../../core/text';
import type { Distribution } from './distribution';
import { isInRange, isSameVersion, normalizeName, type Pin } from './names';
import { builtHint } from './pins';
import type { IndexFile } from './simple-index';

const WHEEL = /^(?<name>[\w.]+)-(?<version>[\w.!+]+)(?:-(?<build>\d+)[\w.]*)?-(?<tags>[\w.]+-[\w.]+-[\w.]+)\.whl$/;
const SOURCE = /^(?<name>[\w.-]+)-(?<version>\d[\w.!+]*?)\.(?:tar\.\w+|tgz|zip)$/;

interface Candidate extends IndexFile {
  version: string;
  build: number;
  /** Such as py3-none-any. Source has none. */
  tags: string | undefined;
}

export type ChosenWheel = IndexFile & { sha256: string };

/** The pin's pure wheel. Throws with the reason that there is none, and with the versions that would do. */
export function chooseWheel(pin: Pin, files: IndexFile[], distribution: Distribution): ChosenWheel {
  const candidates = files.flatMap((file) => candidateOf(file, pin.name) ?? []);
  const release = candidates.filter(({ version }) => isSameVersion(version, pin.version));
  const chosen = chooseAmong(release, distribution.pythonVersion);
  if (typeof chosen !== 'string') return chosen;

  const usable = candidates.filter((each) => typeof chooseAmong([each], distribution.pythonVersion) !== 'string');
  const versions = [...new Set(usable.map(({ version }) => version))].filter((each) => !explain(each)?.is_prerelease);
  const newest = versions.sort(rcompare).slice(0, 3).join(', ');
  throw new Error(chosen + builtHint(pin.name, distribution) + (newest && ` Newest with a pure wheel: ${newest}.`));
}

function candidateOf(file: IndexFile, name: string): Candidate | undefined {
  const parts = (WHEEL.exec(file.fileName) ?? SOURCE.exec(file.fileName))?.groups;
  const version = clean(parts?.version ?? '');
  if (!parts || !version || normalizeName(parts.name ?? '') !== name) return undefined;
  return { ...file, version, build: Number(parts.build ?? 0), tags: parts.tags };
}

/** The wheel, or else the reason. */
function chooseAmong(release: Candidate[], python: string): ChosenWheel | string {
  if (!release.length) return 'The index has no such version.';
  if (!release.some(({ tags }) => tags)) return 'It is published only as source, which would have to be built.';

  const pure = release.filter(({ tags }) => tags?.endsWith('-none-any'));
  if (!pure.length) return 'It has only native wheels, which cannot run in Pyodide.';

  const fitting = pure.filter((each) => hasTagFor(python, each) && isInRange(python, each.requiresPython));
  if (!fitting.length) {
    const needed = pure[0]?.requiresPython;
    return `Its wheel is not for Python ${python}${needed ? `: it needs ${oneLine(needed, 100)}` : ''}.`;
  }

  const [wheel] = fitting.filter(({ yanked }) => yanked === undefined).sort((one, other) => other.build - one.build);
  if (!wheel) {
    const reason = fitting[0]?.yanked;
    return `Its publisher has yanked it${reason ? `: ${JSON.stringify(oneLine(reason, 200))}` : ''}.`;
  }
  return wheel.sha256 ? { ...wheel, sha256: wheel.sha256 } : 'The index gives no SHA-256 hash to check it by.';
}

function hasTagFor(python: string, { tags = '' }: Candidate): boolean {
  const minor = Number(python.split('.')[1]);
  const accepted = ['py3', `cp3${minor}`, ...Array.from({ length: minor + 1 }, (_, each) => `py3${each}`)];
  return tags.split(/[.-]/).some((tag) => accepted.includes(tag));
}
