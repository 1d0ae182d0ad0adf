/** Splits each control token with a space of no width, so that a file cannot end its message and speak as another. */
export function defuse(text: string, controlTokens: string[]): string {
  return controlTokens.reduce((safe, token) => safe.split(token).join(`${token[0]}\u200B${token.slice(1)}`), text);
}
