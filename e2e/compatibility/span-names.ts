import { describeSpan, langsmithAttributes } from '../../extension/features/telemetry/describe-span';
import { telemetrySettings } from '../../extension/features/telemetry/settings';
import { TurnContent } from '../../extension/features/telemetry/turn-content';
import type { Interval } from '../../extension/core/timeline/intervals';

const extent = { start: 0, end: 1 };
const failed = { ...extent, outcome: 'failed' as const, children: [] };

/** Each kind in each way that it can fail, since `error.type` is public too. */
const SAMPLES: { [Kind in Interval['kind']]: Extract<Interval, { kind: Kind }>[] } = {
  turn: [{ ...failed, kind: 'turn', rows: extent }],
  step: [{ ...extent, kind: 'step', number: 1, children: [] }],
  model: [{ ...failed, kind: 'model', model: 'MODEL', usage: {} }],
  retry: [{ ...extent, kind: 'retry', attempt: 2 }],
  tool: [{ ...failed, kind: 'tool', tool: 'TOOL', callId: '', title: '', madeBy: 'model' }],
  approval: [{ ...extent, kind: 'approval', outcome: 'allowed' }],
  terminal: [
    { ...extent, kind: 'terminal', sandbox: 'on', exitCode: 1 },
    { ...extent, kind: 'terminal', sandbox: 'on', endedBy: 'deadline' },
    { ...extent, kind: 'terminal', sandbox: 'on', endedBy: 'signal' },
  ],
};

/** Each span's name with every attribute that it can have, as dashboards and alerts know them. */
export function spanNames(): string[] {
  const source = { chatId: '', known: [], content: new TurnContent(telemetrySettings(() => undefined)) };
  return Object.values(SAMPLES)
    .flat()
    .flatMap((interval) => {
      const { name, attributes, error } = describeSpan(interval, source);
      const keys = Object.keys({ ...attributes, ...langsmithAttributes(interval, source) });
      const below = [...keys.map((key) => `.${key}`), ...(error ? [`.error.type =${JSON.stringify(error)}`] : [])];
      return [`span ${name}`, ...below.map((line) => `span ${name} ${line}`)];
    });
}
