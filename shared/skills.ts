/** In the order of their precedence. */
export type SkillOrigin = 'workspace' | 'bundle' | 'extension';

/** What a `SKILL.md` says of itself. None of it grants anything. */
export interface SkillDeclaration {
  name: string;
  description: string;
  license?: string;
  compatibility?: string;
  metadata?: Record<string, string>;
  allowedTools?: string;
  /** Only the user may activate it. */
  isManual?: boolean;
}

export interface SkillInfo extends SkillDeclaration {
  origin: SkillOrigin;
  /** Of its `SKILL.md`: a workspace path, or a path after the name of its bundle or extension. */
  location: string;
  /** The SHA-256 of that file. */
  digest: string;
}

/** A bundle's text that the user can send as a message. */
export interface PromptInfo {
  name: string;
  description: string;
  location: string;
}

/** A skill or a prompt that gave way to another of its name. */
export interface Collision {
  name: string;
  location: string;
  /** A sentence that names the winner, and why it won. */
  reason: string;
}

export interface Skipped {
  path: string;
  cause: string;
}

export interface SkillListing {
  skills: SkillInfo[];
  prompts: PromptInfo[];
  collisions: Collision[];
  skipped: Skipped[];
}
