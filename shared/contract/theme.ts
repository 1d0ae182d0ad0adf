import * as z from 'zod';
import { returns } from './method';

export interface TokenRule {
  scope?: string | string[];
  settings: { foreground?: string; fontStyle?: string };
}

export const themeRequests = {
  /** The active theme's syntax colours. Undefined where the host cannot read the theme's file. */
  'theme/tokens': returns<TokenRule[] | undefined>()(z.object({})),
};

export interface ThemeNotifications {
  'theme/changed': Record<string, never>;
}
