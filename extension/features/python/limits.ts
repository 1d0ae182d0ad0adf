import type { PythonLimits } from '../../../api/outrigger';

const MIB = 1024 * 1024;

export type Limits = PythonLimits;

/** `docs/python.md` states each of them. */
export const LIMITS: Limits = {
  timeoutSeconds: 30,
  maxTimeoutSeconds: 600,
  codeBytes: MIB,
  // Of both streams, the records and the value of one run together.
  outputBytes: MIB,
  stagedFiles: 100,
  stagedBytes: 64 * MIB,
  artifactsPerRun: 20,
  // As much as one edit can write.
  artifactBytes: 8 * MIB,
  // Of all artifacts in memory.
  heldArtifactBytes: 64 * MIB,
  packagesPerInstall: 30,
  // Of the wheels of one installation, as downloaded.
  installBytes: 128 * MIB,
};
