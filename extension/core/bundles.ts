/** What the user installed from one pinned commit. Its paths are relative to its root, with forward slashes. */
export interface InstalledBundle {
  name: string;
  /** Such as `owner/repository@commit:subpath`. */
  pin: string;
  digest: string;
  files: { path: string; size: number }[];
  /** The `SKILL.md` of each of its skills. */
  skills: string[];
  prompts: { name: string; description: string; path: string }[];
  /** Its declarative `hooks/outrigger.json` files. */
  hooks: string[];
  /** The parts that Outrigger keeps and never runs. Native hooks have the kind `hook`. */
  disabled: { kind: string; path: string; reason: string }[];
  /** Throws for a path that is not among `files`. */
  read(path: string): Promise<Uint8Array>;
}

/** In the order in which they were first installed. Never rejects: `problem` says why some are missing. */
export type ListBundles = () => Promise<{ bundles: InstalledBundle[]; problem?: string }>;
