import type { Selection } from '../../../shared/models';

/** Another one after each reload. */
const THIS_WINDOW = crypto.randomUUID();

export function activeSkill({ skill }: Selection): string | undefined {
  return (skill?.window ?? THIS_WINDOW) === THIS_WINDOW ? skill?.name : undefined;
}

export function skillUntilReload(name: string): Selection['skill'] {
  return { name, window: THIS_WINDOW };
}
