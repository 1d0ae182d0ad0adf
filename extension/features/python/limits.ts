const MIB = 1024 * 1024;

/** `docs/python.md` states each of them. */
export interface Limits {
  /** For a run that names no time. */
  timeoutSeconds: number;
  maxTimeoutSeconds: number;
  codeBytes: number;
  /** Of both streams, the records and the value of one run together. */
  outputBytes: number;
  stagedFiles: number;
  stagedBytes: number;
  artifactsPerRun: number;
  /** As much as one edit can write. */
  artifactBytes: number;
  /** Of all artifacts in memory. */
  heldArtifactBytes: number;
  packagesPerInstall: number;
  /** Of the wheels of one installation, as downloaded. */
  installBytes: number;
}

export const LIMITS: Limits = {
  timeoutSeconds: 30,
  maxTimeoutSeconds: 600,
  codeBytes: MIB,
  outputBytes: MIB,
  stagedFiles: 100,
  stagedBytes: 64 * MIB,
  artifactsPerRun: 20,
  artifactBytes: 8 * MIB,
  heldArtifactBytes: 64 * MIB,
  packagesPerInstall: 30,
  installBytes: 128 * MIB,
};
