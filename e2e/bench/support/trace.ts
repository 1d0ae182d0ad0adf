import type { Page } from '@playwright/test';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds on the processor. */
  tdur?: number;
  args?: { name?: string };
}

/** Milliseconds of processor time on the page's main thread. */
export interface ThreadTime {
  total: number;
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
    .map((own) => own.map(({ tdur = 0 }) => tdur / 1000))
    .map((times) => ({ total: times.reduce((sum, time) => sum + time, 0), longestTask: Math.max(0, ...times) }));
  // The browser's other pages are idle.
  const [busiest] = threads.toSorted((a, b) => b.total - a.total);
  if (!busiest?.total) throw new Error('The trace holds no task of a main thread.');
  return busiest;
}
