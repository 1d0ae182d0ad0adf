import type { Page } from '@playwright/test';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds on the processor. */
  tdur?: number;
  /** Microseconds on the clock, which also runs while other processes have the cores. */
  dur?: number;
  args?: { name?: string };
}

/** Milliseconds on the page's main thread. */
export interface ThreadTime {
  /** Processor time. */
  total: number;
  /** By the clock. */
  longestTask: number;
}

export async function timeMainThread(page: Page, act: () => Promise<unknown>): Promise<ThreadTime> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: ['toplevel'] });
  await act();
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const tasks = events.filter(({ name }) => name === 'ThreadControllerImpl::RunTask');
  const threads = events
    .filter(({ name, args }) => name === 'thread_name' && args?.name === 'CrRendererMain')
    .map(({ pid, tid }) => tasks.filter((task) => task.pid === pid && task.tid === tid))
    .map((own) => ({
      total: own.reduce((sum, { tdur = 0 }) => sum + tdur / 1000, 0),
      longestTask: own.reduce((longest, { dur = 0 }) => Math.max(longest, dur / 1000), 0),
    }));
  // The browser's other pages are idle.
  const [busiest] = threads.toSorted((a, b) => b.total - a.total);
  if (!busiest?.total) throw new Error('The trace holds no task of a main thread.');
  return busiest;
}
