import * as z from 'zod';
import type { SkillOrigin } from '../skills';
import type { Source } from '../sourced';
import { chatId } from './chat';
import { returns } from './method';

const settingPlace = z.object({
  /** Without `outrigger.`. */
  setting: z.string().regex(/^[\w.]+$/),
  inWorkspace: z.boolean().optional(),
});
export type SettingPlace = z.infer<typeof settingPlace>;

/** Where a value is changed. */
export type Place = SettingPlace | { dialog: string } | { skill: string };

export interface ConfigurationRow {
  name: string;
  value: string;
  /** Absent where there is no value to have one. */
  source?: Source | `${SkillOrigin}-skill`;
  /** How the value came about, and what was ignored. */
  notes: string[];
  /** Why the next request would fail. */
  problem?: string;
  place: Place;
}

export interface ConfigurationSection {
  title: string;
  rows: ConfigurationRow[];
}

export const configurationRequests = {
  /** What the chat's next request would run with. It never asks for a key. */
  'configuration/inspect': returns<ConfigurationSection[]>()(z.object({ chatId })),
  'configuration/open-setting': returns()(settingPlace),
};
