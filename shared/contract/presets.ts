import * as z from 'zod';
import { presetSetup, type PresetSetup } from '../models';
import { chatId } from './chat';
import { returns } from './method';
import type { PermissionsProblem } from './permissions';

export interface PresetPreview {
  setup: PresetSetup;
  /** The model's name in the picker, or its id where it is not set up. */
  modelLabel: string;
  /** Why it cannot be applied now. */
  problems: string[];
}

export type ListedPreset = PresetPreview & { id: string };

export interface PresetList {
  presets: ListedPreset[];
  /** With the stored file. */
  problem?: PermissionsProblem;
}

const id = z.string();

export const presetRequests = {
  'presets/list': returns<PresetList>()(z.object({})),
  /** The chat's setup as a preset without a name. Rejects when the chat has no usable model. */
  'presets/draft': returns<PresetPreview>()(z.object({ chatId })),
  'presets/save': returns()(z.object({ setup: presetSetup, replaces: id.optional() })),
  /** Rejects unless the saved preset still is as it was `previewed`. */
  'presets/apply': returns()(z.object({ chatId, id, previewed: presetSetup })),
  'presets/rename': returns()(z.object({ id, name: z.string() })),
  'presets/duplicate': returns()(z.object({ id })),
  'presets/delete': returns()(z.object({ id })),
  /** Removes the chat's preset, and its choices of a model, an effort and a skill. */
  'presets/clear': returns()(z.object({ chatId })),
  /** Sets a damaged file aside, and starts an empty list. */
  'presets/reset': returns()(z.object({})),
};

export interface PresetNotifications {
  /** The user ran Clear Preset Overrides for this view's chat. */
  'presets/clear-asked': Record<string, never>;
}
