import { messageOf } from '../../../../shared/errors';
import type { Tool } from '../../../core/tool';
import { HOW_TO_SIGN_IN } from './errors';

/** What a log or a pull request says must not make Outrigger ask for a sign-in. */
const FENCED = /^<(untrusted-\w+)>$[^]*?^<\/\1>$/gm;

/** Calls `offer` when a call fails, wholly or in part, for want of a sign-in, and not for a 404 that it expects. */
export function offeringSignIn(tool: Tool, offer: () => void): Tool {
  const notice = (failure: string) => failure.replace(FENCED, '').includes(HOW_TO_SIGN_IN) && offer();
  const rethrow = (error: unknown): never => {
    notice(messageOf(error));
    throw error;
  };
  return {
    ...tool,
    async prepare(...given) {
      const call = await tool.prepare(...given).catch(rethrow);
      return {
        ...call,
        async run(...allowed) {
          const output = await call.run(...allowed).catch(rethrow);
          notice(output.content);
          return output;
        },
      };
    },
  };
}
