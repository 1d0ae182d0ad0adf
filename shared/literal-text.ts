/** The source of a regular expression that matches exactly this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** What Find matches, on the host and in the page alike. A line break within a paragraph is drawn as a space. */
export function findPattern(query: string): RegExp {
  return new RegExp(escapeRegExp(query).replaceAll(' ', '[ \\n]'), 'giu');
}

/** The backticks of a Markdown code block that nothing in this text can close. */
export function fenceFor(text: string): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2) + 1);
}
