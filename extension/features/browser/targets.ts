import type { Locator, Page } from 'playwright-core';
import { oneLine } from '../../core/text';

const REF = /^(f\d+)?e\d+$/;

export function locate(page: Page, target: string): Locator {
  return page.locator(REF.test(target) ? `aria-ref=${target}` : `css=${target}`);
}

/** A ref means nothing to the user, so it becomes its line of the snapshot, such as `button "Save"`. */
export function describeTarget(snapshot: string, target: string): string {
  if (!REF.test(target)) return target;
  // The name is matched as a whole, so that a page cannot put another element's ref in it.
  const line = new RegExp(
    `^ *- '?(\\w+(?: "(?:[^"\\\\\\n]|\\\\.)*")?)(?: \\[[^\\]\\n]*\\])*? \\[ref=${target}\\]`,
    'm',
  );
  const name = line.exec(snapshot)?.[1];
  if (!name) throw new Error(`The last snapshot has no ref ${target}. Inspect the page, and use a ref from that.`);
  return oneLine(name, 120);
}
