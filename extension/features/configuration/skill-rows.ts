import type { ConfigurationRow, ConfigurationSection, Place } from '../../../shared/contract/configuration';
import type { Selection } from '../../../shared/models';
import { missingSkill, type SkillListing } from '../../../shared/skills';
import { activeSkill } from '../../core/chat/active-skill';
import { originOf, row } from './rows';

const SKILLS: Place = { dialog: 'skills' };

export function activeSkillRow(selection: Selection, listing: SkillListing): ConfigurationRow {
  const name = activeSkill(selection);
  if (name === undefined) return row('Active skill', 'None', { notes: [], place: SKILLS });
  const isByHand = selection.skill?.window !== undefined;
  const problem = missingSkill(listing, { name, origin: selection.skill?.origin });
  const origin = originOf({ source: isByHand ? 'chat' : 'preset' }, problem ? SKILLS : { skill: name });
  return { ...row('Active skill', name, origin, isByHand && 'Until the window reloads.'), problem };
}

export function skillSections(listing: SkillListing, first: ConfigurationRow[]): ConfigurationSection[] {
  const { skills, collisions, skipped } = listing;
  const winnerOf = (name: string): Place => (skills.some((skill) => skill.name === name) ? { skill: name } : SKILLS);
  const found = skills.map(({ name, location, origin }) =>
    row(name, location, { source: `${origin}-skill`, notes: [], place: { skill: name } }),
  );
  return [
    { title: 'Skills', rows: [...first, ...found] },
    {
      title: 'Name collisions',
      rows: collisions.map(({ name, location, reason }) =>
        row(name, location, { notes: [reason], place: winnerOf(name) }),
      ),
    },
    {
      title: 'Skipped files',
      rows: skipped.map(({ path, cause }) => row(path, '', { notes: [cause], place: SKILLS })),
    },
  ];
}
