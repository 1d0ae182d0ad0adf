import { exactCount } from '../../../shared/amounts';

export function counted(count: number, noun: string): string {
  return `${exactCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
