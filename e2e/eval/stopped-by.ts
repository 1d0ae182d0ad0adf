/** Waits for `ended`, and calls `stop` if one of the signals comes first. */
export async function stoppedBy<Value>(
  signals: AbortSignal[],
  stop: () => unknown,
  ended: Promise<Value>,
): Promise<Value> {
  if (signals.some(({ aborted }) => aborted)) stop();
  for (const signal of signals) signal.addEventListener('abort', stop);
  try {
    return await ended;
  } finally {
    for (const signal of signals) signal.removeEventListener('abort', stop);
  }
}
