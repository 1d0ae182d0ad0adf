export const MOST_LOG_BYTES: number = 8 * 1024 * 1024;
export const DEFAULT_LINES: number = 200;
export const MOST_LINES: number = 1000;
/** Of the text of one excerpt's lines together. */
export const MOST_CHARACTERS: number = 30_000;
export const MOST_LINE_CHARACTERS: number = 4000;
export const MOST_PER_PAGE: number = 100;
