import fc from 'fast-check';

/** Every way to cut a text, or bytes, into pieces. */
export function cutsOf<Whole extends { length: number; slice(start: number, end: number): Whole }>(whole: Whole) {
  const places = Array.from({ length: Math.max(whole.length - 1, 0) }, (_, index) => index + 1);
  return fc
    .subarray(places)
    .map((cuts) => [0, ...cuts].map((start, at) => whole.slice(start, cuts[at] ?? whole.length)));
}
