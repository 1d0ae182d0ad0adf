import type { Page, Request } from '@playwright/test';

/** Returns a function that lists the window's errors so far, and the requests that failed or are still open. */
export function notePageProblems(page: Page): () => string {
  const lines: string[] = [];
  const open = new Set<Request>();
  const note = (text: string) => lines.push(`${new Date().toISOString()} ${text}`);
  page.on('load', () => note('The window has loaded.'));
  page.on('pageerror', ({ stack, message }) => note(stack || message));
  page.on('console', (message) => message.type() === 'error' && note(`${message.text()} ${message.location().url}`));
  page.on('request', (request) => open.add(request));
  page.on('requestfinished', (request) => open.delete(request));
  page.on('requestfailed', (request) => {
    open.delete(request);
    note(`${request.failure()?.errorText} ${request.url()}`);
  });
  return () => [...lines, ...[...open].map((request) => `No answer: ${request.url()}`)].join('\n');
}
