import type { Collision, PromptInfo, SkillInfo, SkillOrigin } from '../../../shared/skills';

const WITHIN: Record<SkillOrigin, string> = {
  workspace: 'it comes first in outrigger.skillsPaths, or in an earlier workspace folder',
  bundle: 'its bundle was installed first, or lists it first',
  extension: 'its extension comes first by id, or lists it first',
};
const OWNERS: Record<SkillOrigin, string> = {
  workspace: 'the workspace',
  bundle: 'a bundle',
  extension: 'an extension',
};

type Contender = PromptInfo & Pick<SkillInfo, 'origin'>;

/** The first of each name wins. */
export function settleNames<Item extends { info: Contender }>(
  items: Item[],
): { winners: Map<string, Item>; collisions: Collision[] } {
  const winners = new Map<string, Item>();
  const collisions: Collision[] = [];
  for (const item of items) {
    const { name, location, origin } = item.info;
    const winner = winners.get(name)?.info;
    if (!winner) winners.set(name, item);
    else {
      const why = winner.origin === origin ? WITHIN[origin] : `${OWNERS[winner.origin]} outranks ${OWNERS[origin]}`;
      collisions.push({ name, location, reason: `${winner.location} is used, because ${why}.` });
    }
  }
  return { winners, collisions };
}
