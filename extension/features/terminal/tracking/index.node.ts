import type { ChangeLabel } from '../../../core/edits/change-record';
import type { Edits } from '../../../core/edits/edits';
import { LIMITS } from './snapshot';
import { Tracker, type TrackedChanges } from './tracker.node';

const trackers = new WeakMap<Edits, Tracker>();

/**
 * Call it before a foreground command, and what it returns once the command's processes are gone, however they ended.
 * It rejects only when the signal aborts first. A failure to track is recorded and comes as the note.
 */
export function trackChanges(
  edits: Edits,
  label: ChangeLabel,
  signal: AbortSignal,
): Promise<() => Promise<TrackedChanges>> {
  const tracker = trackers.get(edits) ?? new Tracker(edits, LIMITS);
  trackers.set(edits, tracker);
  return tracker.begin(label, signal);
}
