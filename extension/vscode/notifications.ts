/** A notification turns `[text](command:…)` into a link, and a model can give a file such a name. */
export function withoutLinks(message: string): string {
  return message.replaceAll('](', '] (');
}
