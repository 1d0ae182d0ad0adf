import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { TokenRule } from '../../../shared/contract/theme';

/** Ends a circle of includes. */
const MOST_INCLUDES = 8;

const themeFile = z.object({ include: z.string().optional(), tokenColors: z.array(z.unknown()).default([]) });

const tokenRule = z.object({
  scope: z.union([z.string(), z.array(z.string())]).optional(),
  settings: z.object({ foreground: z.string().optional(), fontStyle: z.string().optional() }),
});

/**
 * The syntax colours of a JSON colour theme, those of the files it includes first. `read` takes a path like `path`.
 * Rejects for a file that is missing or in another format.
 */
export async function readTokenRules(
  path: string,
  read: (path: string) => Promise<string>,
  depth = 0,
): Promise<TokenRule[]> {
  if (depth > MOST_INCLUDES) throw new Error(`${path} is included too deeply.`);
  const { include, tokenColors } = themeFile.parse(parse(await read(path)));
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const included = include === undefined ? [] : await readTokenRules(folder + include, read, depth + 1);
  // Like VS Code, skip a malformed rule and keep the rest.
  return [...included, ...tokenColors.flatMap((rule) => tokenRule.safeParse(rule).data ?? [])];
}
