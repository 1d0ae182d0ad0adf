import type { KeyboardEvent } from 'react';
import { reportProblem } from '../../shell/problems';
import type { View } from '../view';
import { focusCodeBlock } from './code-blocks';
import { focusLast, focusRow, lastRowOf, rowOf } from './focus';
import { steerTab } from './tab-stop';

const commands: Record<string, (view: View, from: Element) => void> = {
  PageDown: (view, from) => step(view, from, 1),
  PageUp: (view, from) => step(view, from, -1),
  'Ctrl+Home': (view) => focusRow(view, 0),
  'Ctrl+End': focusLast,
  'Alt+PageDown': (view, from) => focusCodeBlock(view, from, 1).catch(reportProblem),
  'Alt+PageUp': (view, from) => focusCodeBlock(view, from, -1).catch(reportProblem),
  // These only scroll, as anywhere. The browser would glide there, and be cut short by the rows that load on the way.
  Home: ({ viewport }) => {
    viewport.goTo(0);
    void viewport.articleFor(0).then((article) => article && viewport.reveal(0, article));
  },
  End: ({ viewport }) => viewport.resume(),
};

export function handleFeedKey(event: KeyboardEvent<HTMLElement>, view: View): void {
  const chord = chordOf(event);
  const target = event.target as Element;
  if (chord === 'Tab' || chord === 'Shift+Tab') return steerTab(event, view);
  if (target.matches('input, textarea')) return;
  // A smooth scroll starts with a pixel or two, which following would undo before it counted as leaving.
  if (chord === 'ArrowUp' || chord === 'Shift+ ') return view.viewport.pause();
  const command = commands[chord];
  if (!command) return;
  // VS Code acts on every key that reaches the window.
  event.stopPropagation();
  if (hasNoRowToGoTo(chord, view, target)) {
    if (chord === 'PageUp') view.viewport.pause();
    return;
  }
  event.preventDefault();
  command(view, target);
}

/** The browser then scrolls by a page, through the rest of a long message. */
function hasNoRowToGoTo(chord: string, view: View, from: Element): boolean {
  if (view.viewport.destination() !== undefined) return false;
  return (chord === 'PageUp' && rowOf(from) === 0) || (chord === 'PageDown' && rowOf(from) === lastRowOf(view));
}

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+');
}

function step(view: View, from: Element, direction: 1 | -1): void {
  const { viewport } = view;
  // A key pressed while a row is loading counts from that row.
  const index = viewport.destination() ?? rowOf(from);
  void focusRow(view, index === undefined ? viewport.readingRow() : index + direction);
}
