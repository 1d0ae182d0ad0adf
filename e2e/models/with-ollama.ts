import { test as base } from '../specs/support/chat';
import { startOllama, type Ollama } from './ollama';

/** One real Ollama, with its models, for all the tests of a host. */
export const test = base.extend<object, { ollama: Ollama }>({
  ollama: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const ollama = await startOllama();
      await provide(ollama);
      await ollama.stop();
    },
    { scope: 'worker', timeout: 1_800_000 },
  ],
});
