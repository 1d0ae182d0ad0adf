import type { FileStat } from '../workspace/workspace';
import type { RecordedFile } from './change-record';
import type { FileWrite } from './plan';

/** The permission bits that go with taking back one file's `steps`. Bits that something else has set since are kept. */
export function reverseMode(steps: RecordedFile[], now?: FileStat): Pick<FileWrite, 'mode' | 'previousMode'> {
  if (!steps[0]?.before) return { mode: now?.mode };
  const original = originalMode(steps);
  if (!now) return { mode: original };
  const isRecorded = steps.some(({ after, mode }) => after && mode === now.mode);
  const goesBack = isRecorded && original !== undefined && now.mode !== undefined && original !== now.mode;
  return goesBack ? { mode: original, previousMode: now.mode } : {};
}

/** Known from the first step that changed the bits, or removed the file. */
function originalMode(steps: RecordedFile[]): number | undefined {
  const step = steps.find(({ after, previousMode }) => !after || previousMode !== undefined);
  return step?.previousMode ?? step?.mode;
}
