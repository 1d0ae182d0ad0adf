import type { Turn } from './turn';

/** Counts the next request, or pauses the turn if it has none left. Subagents that run side by side cannot overdraw. */
export async function takeStep({ capabilities, steps, notify }: Turn): Promise<boolean> {
  const { maxSteps } = await capabilities();
  if (maxSteps === 0 || steps.taken < maxSteps) {
    steps.taken++;
    return true;
  }
  const title = `Paused after ${steps.taken} ${steps.taken === 1 ? 'step' : 'steps'}.`;
  const detail = 'The setting outrigger.agent.maxSteps limits how far one turn goes.';
  notify({ level: 'info', title, detail, remedy: 'continue' });
  return false;
}
