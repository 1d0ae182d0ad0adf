import type { PreparedCall } from '../../core/tool';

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
