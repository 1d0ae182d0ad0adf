const minute = 60_000;
const day = 24 * 60 * minute;
const units = [
  ['year', 365 * day],
  ['month', 30 * day],
  ['week', 7 * day],
  ['day', day],
  ['hour', 60 * minute],
  ['minute', minute],
] as const;

const format = new Intl.RelativeTimeFormat('en', { style: 'narrow' });

/** Such as "5m ago". */
export function describeAge(time: number): string {
  const milliseconds = Date.now() - time;
  const [unit, length] = units.find(([, size]) => milliseconds >= size) ?? [];
  return unit ? format.format(-Math.floor(milliseconds / length), unit) : 'now';
}
