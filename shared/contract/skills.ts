import * as z from 'zod';
import type { SkillListing } from '../skills';
import { chatId } from './chat';
import { returns } from './method';

export const skillRequests = {
  /** Reads every source anew. */
  'skills/list': returns<SkillListing>()(z.object({})),
  /** Without a name, turns the chat's skill off. */
  'skills/activate': returns()(z.object({ chatId, name: z.string().optional() })),
  /** Shows the `SKILL.md` that won this name. */
  'skills/open': returns()(z.object({ name: z.string() })),
};

export interface SkillNotifications {
  /** Opens the list of skills with this filter. */
  'skills/show': { query: string };
}
