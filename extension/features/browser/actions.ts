import type { Locator, Page, Request } from 'playwright-core';
import { messageOf } from '../../../shared/errors';
import { required, type BrowserInput } from './input';
import { explainFailure, parseLoopbackUrl, type PortRule } from './loopback';
import { locate } from './targets';

export interface Action {
  title: string;
  /** It acts as a user would, and so can change what the server holds. */
  interacts?: boolean;
  /** What it types or presses. */
  text?: string;
  perform?(page: Page, allows: PortRule): Promise<unknown>;
}

/** Checks the arguments that an action needs. `name` is its target's, in words. */
export function planAction(input: BrowserInput, name = 'the page'): Action {
  switch (input.action) {
    case 'render': {
      const { href } = parseLoopbackUrl(required(input, 'url'));
      return { title: `Open ${href}`, perform: (page, allows) => render(page, href, allows) };
    }
    case 'inspect':
      return { title: `Inspect ${name}` };
    case 'screenshot':
      return { title: 'Take a screenshot' };
    case 'viewport': {
      const size = { width: required(input, 'width'), height: required(input, 'height') };
      return {
        title: `Resize the page to ${size.width} × ${size.height}`,
        perform: (page) => page.setViewportSize(size),
      };
    }
    case 'click': {
      const target = required(input, 'target');
      return { title: `Click ${name}`, interacts: true, perform: (page) => locate(page, target).click() };
    }
    case 'fill': {
      const [target, text] = [required(input, 'target'), required(input, 'text')];
      return { title: `Fill ${name}`, interacts: true, text, perform: (page) => fill(locate(page, target), text) };
    }
    case 'press': {
      const [target, text] = [required(input, 'target'), required(input, 'text')];
      return {
        title: `Press a key in ${name}`,
        interacts: true,
        text,
        perform: (page) => locate(page, target).press(text),
      };
    }
  }
}

async function render(page: Page, url: string, allows: PortRule): Promise<void> {
  // A redirect may have led elsewhere.
  let last = url;
  const follow = (request: Request) => {
    if (request.isNavigationRequest()) last = request.url();
  };
  page.on('requestfailed', follow);
  try {
    // Going to a fragment of the open page would only scroll it.
    if (url.includes('#')) await page.goto('about:blank');
    await page.goto(url, { waitUntil: 'domcontentloaded', timeout: 30_000 });
  } catch (error) {
    throw new Error(`The page did not load: ${explainFailure(last, messageOf(error), allows)}`, { cause: error });
  } finally {
    page.off('requestfailed', follow);
  }
}

async function fill(field: Locator, text: string): Promise<void> {
  if ((await field.evaluate((element) => element.localName)) === 'select') await field.selectOption(text);
  else await field.fill(text);
}
