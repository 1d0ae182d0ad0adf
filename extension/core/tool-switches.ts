/** The user's setting `outrigger.disabledTools`. */
export interface ToolSwitches {
  disabled(): string[];
  disable(name: string): Promise<void>;
}

/** The first entry that switches this tool off: its name, its group, or a prefix that ends with `*` or a separator. */
export function switchedOffBy(entries: string[], name: string): string | undefined {
  return entries.find((entry) => {
    if (entry.endsWith('*')) return name.startsWith(entry.slice(0, -1));
    return name === entry || name.startsWith(/[/_.-]$/.test(entry) ? entry : `${entry}/`);
  });
}
