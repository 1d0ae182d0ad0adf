import type { Report, Update, WorkerCall } from '../../../../shared/embedded';
import { messageOf } from '../../../../shared/errors';

interface CallContext {
  tell(update: Update): void;
  /** The files of the extension that the page brought. */
  assets: Blob[];
}

type Handlers<Calls> = {
  [Method in keyof Calls]: Calls[Method] extends (params: infer Params) => infer Result
    ? (params: Params, context: CallContext) => Promise<Result>
    : never;
};

/** Makes this worker answer the host's calls. */
export function serve<Calls>(handlers: Handlers<Calls>): void {
  const tell = (report: Report) => postMessage(report);
  const fail = (error: unknown) => tell({ type: 'failure', message: describe(error) });
  addEventListener('message', ({ data }: MessageEvent<WorkerCall & Pick<CallContext, 'assets'>>) => {
    const handler = handlers[data.method as keyof Calls] as (params: unknown, context: CallContext) => Promise<unknown>;
    handler(data.params, { tell, assets: data.assets }).then((value) => tell({ type: 'result', value }), fail);
  });
  // A runtime that aborts may leave the call's own promise pending for good.
  addEventListener('unhandledrejection', ({ reason }) => fail(reason));
}

/** A full disk is known only by the error's name. */
function describe(error: unknown): string {
  return error instanceof DOMException ? `${error.name}: ${error.message}` : messageOf(error);
}

export function scriptUrlOf(code: Blob): string {
  return URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
}
