import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export const vsixPath = join(root, 'dist', 'outrigger.vsix');

/** Programs that the scripts download. Safe to delete. */
export const cacheDir = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'outrigger');

/** The settings, extensions and chats of the VS Code that `npm start` opens. */
export const dataDir = join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'outrigger');
