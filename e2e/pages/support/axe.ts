import type { Frame } from '@playwright/test';
import axe from 'axe-core';

/** Every rule that axe runs by default, best practices included, on the whole of the webview. */
export async function runAxe(frame: Frame): Promise<string[]> {
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axe.source);
  const violations = await frame.evaluate(async () => {
    // The webview is transparent, and axe cannot see the side bar behind it.
    document.body.style.background = 'var(--vscode-sideBar-background, var(--vscode-editor-background))';
    const results = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] });
    // Arrow keys scroll the list that the focused box steers. Axe knows that of a combobox, but a textarea cannot be one.
    const steered =
      document.activeElement?.matches('textarea[aria-activedescendant]') &&
      document.activeElement.getAttribute('aria-controls');
    return results.violations.filter(
      ({ id, nodes }) =>
        id !== 'scrollable-region-focusable' || nodes.some(({ target }) => `${target}` !== `#${steered}`),
    );
  });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}. ${node.failureSummary}`));
}
