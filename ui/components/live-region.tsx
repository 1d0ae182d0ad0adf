import type { ReactNode } from 'react';

/** Long enough to be picked up, and short enough that a reader who browses the page does not meet old news. */
const LINGER_MS = 7000;

const regions: HTMLElement[] = [];

/** A modal dialog silences the page behind it, so each has its own region, and only the newest region speaks. */
export function LiveRegion(): ReactNode {
  return <div ref={register} className="visually-hidden" aria-live="polite" />;
}

/** Has a screen reader say this once it is quiet. */
export function announce(words: string): void {
  // A new node each time, or the same words twice would be no change.
  const line = document.createElement('div');
  line.textContent = words;
  regions.at(-1)?.append(line);
  setTimeout(() => line.remove(), LINGER_MS);
}

function register(region: HTMLDivElement): () => void {
  regions.push(region);
  return () => void regions.splice(regions.indexOf(region), 1);
}
