import * as z from 'zod';
import type { HealthResult } from '../health';
import { chatId } from './chat';
import { returns } from './method';

export const diagnoseRequests = {
  /** Ends the view's last run. Answers once every check has ended or been cancelled. */
  'diagnose/run': returns<{ results: HealthResult[]; report: string }>()(z.object({ chatId, run: z.int() })),
  'diagnose/cancel': returns()(z.object({})),
  /** Takes the action of a result of the view's last run. True when that has changed something. */
  'diagnose/act': returns<boolean>()(z.object({ id: z.int() })),
};

export interface DiagnoseNotifications {
  'diagnose/progress': { run: number; results: HealthResult[] };
}
