/** In the order of their precedence. */
export const SKILL_ORIGINS = ['workspace', 'bundle', 'extension'] as const;
export type SkillOrigin = (typeof SKILL_ORIGINS)[number];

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

/** Why a skill cannot be used, if it cannot. One from a weaker source than `origin` never stands in for it. */
export function missingSkill(
  { skills, skipped }: SkillListing,
  { name, origin = 'extension' }: { name: string; origin?: SkillOrigin },
): string | undefined {
  const winner = skills.find((skill) => skill.name === name);
  if (winner && SKILL_ORIGINS.indexOf(winner.origin) <= SKILL_ORIGINS.indexOf(origin)) return undefined;
  const file = skipped.find(({ path }) => path.split(/\/|: /).includes(name));
  return [
    winner
      ? `The ${origin} skill "${name}" is gone, and ${winner.location} is another one.`
      : `There is no skill named "${name}".`,
    ...(file ? [`${file.path} was skipped: ${file.cause}`] : []),
  ].join(' ');
}
