import type { PreparedCall } from '../../core/tool';

export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Adds sentences for the model to a call's result. */
export function withRemarks(prepared: PreparedCall, remarks: (string | undefined)[]): PreparedCall {
  return {
    ...prepared,
    async run(context, review) {
      const output = await prepared.run(context, review);
      return { ...output, content: [output.content, ...remarks].filter(Boolean).join('\n') };
    },
  };
}
