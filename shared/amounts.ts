const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });

/** Such as "12.4k". */
export function compactCount(count: number): string {
  return compact.format(count).replace('K', 'k');
}

/** Such as "12,417". */
export function exactCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** Such as "1 step" or "1,200 steps". */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${exactCount(count)} ${count === 1 ? noun : plural}`;
}

/** Cents, and more places for less than a dime. Only zero reads as zero. */
export function dollars(amount: number, places: number = amount < 0.1 ? 4 : 2): string {
  const least = 10 ** -places;
  if (amount > 0 && amount < least) return `<$${least.toFixed(places)}`;
  return `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: places })}`;
}

/** Such as "12 KB", "919 MB" or "2.01 GB". */
export function byteSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} KB`;
  return bytes < 999.5e6 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}
