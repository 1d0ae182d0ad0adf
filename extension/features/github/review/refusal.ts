import { BadArguments } from '../../../core/agent/tool-arguments';

/** The row shows the cause. Only the model gets the advice, which names calls that the user cannot make. */
export function refusal(cause: string, advice: string): Error {
  return new BadArguments(`${cause} ${advice}`, cause);
}
