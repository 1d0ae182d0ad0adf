const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumFractionDigits: 1 });

/** Such as "12.4k". */
export function compactCount(count: number): string {
  return compact.format(count).replace('K', 'k');
}

/** Such as "12,417". */
export function exactCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** Cents, and more places for less than a dime. Only zero reads as zero. */
export function dollars(amount: number, places: number = amount < 0.1 ? 4 : 2): string {
  const least = 10 ** -places;
  if (amount > 0 && amount < least) return `<$${least.toFixed(places)}`;
  return `$${amount.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: places })}`;
}
