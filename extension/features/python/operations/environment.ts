import * as z from 'zod';
import type { Environment } from '../interpreter';
import { LIMITS, type Limits } from '../limits';
import { builtPackages } from '../packages';
import { NO_EFFECTS, type Operation, type PythonParts } from './operation';
import { artifactLine, pinsOf } from './report';

/** Pyodide has built hundreds. A refused pin of any other names the version that it has. */
const COMMONLY_WANTED = new Set([
  'beautifulsoup4',
  'lxml',
  'matplotlib',
  'networkx',
  'numpy',
  'pandas',
  'pillow',
  'pyarrow',
  'pyyaml',
  'scikit-learn',
  'scipy',
  'statsmodels',
  'sympy',
]);

export interface EnvironmentReport extends Environment {
  limits: Limits;
  /** Commonly wanted packages, each in the version that is built for Pyodide. */
  available: { name: string; version: string }[];
}

type NoInput = Record<string, never>;

export function environmentOperation({ interpreter }: PythonParts): Operation<NoInput, EnvironmentReport> {
  async function run(): Promise<EnvironmentReport> {
    const available = (await builtPackages()).filter(({ name }) => COMMONLY_WANTED.has(name));
    return { ...interpreter.environment(), limits: { ...LIMITS }, available };
  }
  return {
    name: 'environment',
    description: 'Describe the Python environment: its packages, artifacts and limits, and the exact pins to install.',
    schema: z.object({}),
    prepare: async () => ({ title: 'Look at the Python environment', effects: NO_EFFECTS, details: [], run }),
    report: reportEnvironment,
  };
}

export function resetOperation({ interpreter }: PythonParts): Operation<NoInput, void> {
  return {
    name: 'reset',
    description: 'Restart Python, which drops the variables, files, packages and unsaved artifacts of every chat.',
    schema: z.object({}),
    prepare: async () => ({
      title: 'Reset Python',
      effects: { ...NO_EFFECTS, resets: true },
      details: ['Ends what is running, and drops all variables, files, packages and unsaved artifacts'],
      async run({ signal } = {}) {
        signal?.throwIfAborted();
        interpreter.reset();
      },
    }),
    report: () => 'Python was reset. The next run starts with no variables, files, packages or artifacts.',
  };
}

function reportEnvironment(environment: EnvironmentReport): string {
  const { pythonVersion, pyodideVersion, isRunning, packages, available, artifacts, limits } = environment;
  const mib = (bytes: number) => `${bytes / 2 ** 20} MiB`;
  return [
    `Python ${pythonVersion} on Pyodide ${pyodideVersion}, ${isRunning ? 'running' : 'which starts with the first run'}.`,
    `Installed beside the standard library: ${pinsOf(packages) || 'nothing'}.`,
    `Built for Pyodide, among others: ${pinsOf(available)}. Pure-Python wheels can be installed too.`,
    artifacts.length > 0 ? `Artifacts:\n${artifacts.map(artifactLine).join('\n')}` : 'No artifacts.',
    `A run: ${limits.timeoutSeconds} s, or up to ${limits.maxTimeoutSeconds} s with timeoutSeconds; ` +
      `${mib(limits.codeBytes)} of code; ${mib(limits.outputBytes)} of output; ` +
      `${limits.stagedFiles} files of ${mib(limits.stagedBytes)} in all; ` +
      `${limits.artifactsPerRun} artifacts of ${mib(limits.artifactBytes)} each, with ${mib(limits.heldArtifactBytes)} held in all.`,
    `An installation: ${limits.packagesPerInstall} packages of ${mib(limits.installBytes)} in all.`,
  ].join('\n');
}
