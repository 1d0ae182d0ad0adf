import type { Feature } from '../../core/feature';

/** `workerPath` is where the bundle of `html-worker.node.ts` lies. */
export function webFeature(workerPath: string): Feature {
  return { tools: async () => [(await import('./tool.node')).readPageTool(workerPath)] };
}
