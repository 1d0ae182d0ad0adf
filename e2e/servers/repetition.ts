import type { ReceivedRequest } from './script';

type Body = ReceivedRequest['body'];

/** A Chat Completions request in the order in which a prompt cache reads it: the tools, then each message. */
export function promptOf({ tools = [], messages }: Body): string {
  return [tools, ...(messages as object[])].map((part) => `${JSON.stringify(part)}\n`).join('');
}

/** The positions of the requests that do not begin with the whole of the one before. */
export function breaksIn(bodies: Body[]): number[] {
  const prompts = bodies.map(promptOf);
  return prompts.flatMap((prompt, index) => (prompt.startsWith(prompts[index - 1] ?? '') ? [] : index));
}

/** The share of all characters that repeat the start of the request before. */
export function repeatedShare(bodies: Body[]): number {
  let [repeated, all, previous] = [0, 0, ''];
  for (const prompt of bodies.map(promptOf)) {
    let common = 0;
    while (common < prompt.length && prompt[common] === previous[common]) common++;
    [repeated, all, previous] = [repeated + common, all + prompt.length, prompt];
  }
  return repeated / all;
}
