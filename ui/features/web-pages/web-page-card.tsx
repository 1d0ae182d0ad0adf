import type { ReactNode } from 'react';
import type { WebPageCardData } from '../../../shared/web';
import { Facts } from '../../components/facts';
import type { ToolCardProps } from '../../shell/slots';

/** The URL is no link: a click would send what the user is still deciding on. */
export function WebPageCard({ card }: ToolCardProps): ReactNode {
  const { url, redirects } = card.data as WebPageCardData;
  const before = redirects.map((from, hop) => [redirects.length === 1 ? 'From' : `From (${hop + 1})`, from]);
  return <Facts facts={{ URL: url, ...Object.fromEntries(before) }} />;
}
