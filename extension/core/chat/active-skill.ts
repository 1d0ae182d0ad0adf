import type { Selection } from '../../../shared/models';
import type { SkillOrigin } from '../../../shared/skills';

/** Another one after each reload. */
const THIS_WINDOW = crypto.randomUUID();

export function activeSkill({ skill }: Selection): string | undefined {
  return (skill?.window ?? THIS_WINDOW) === THIS_WINDOW ? skill?.name : undefined;
}

export function skillUntilReload(name: string, origin?: SkillOrigin): Selection['skill'] {
  return { name, origin, window: THIS_WINDOW };
}
