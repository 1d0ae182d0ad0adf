import { compactAfterRefusal, compactIfDue } from '../compaction/automatic';
import { Failure } from '../failure';
import type { ModelEnd } from '../model';
import { buildRequest } from './build-request';
import { namingRefusedTool } from './refused-tool';
import { streamReply } from './stream-reply';
import type { Turn } from './turn';

/** Makes one step's request. Room is made first where that is due, and once more if the server finds it too long. */
export async function askModel(turn: Turn): Promise<ModelEnd> {
  let next = await prepare(turn);
  if (await compactIfDue(turn, next.request)) next = await prepare(turn);
  try {
    return await streamReply(turn, next.request, next.origin);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (!error.options.isTooLong) throw await namingRefusedTool(turn, next.request, error);
    await compactAfterRefusal(turn, error);
  }
  next = await prepare(turn);
  return streamReply(turn, next.request, next.origin);
}

function prepare(turn: Turn): ReturnType<typeof buildRequest> {
  turn.admitSteering();
  return buildRequest(turn);
}
