import type { ReactNode } from 'react';
import type { Tally } from '../../../shared/usage';
import { Facts } from '../../components/facts';
import { useShowsTokens } from '../../shell/chat-store';
import './usage.css';
import { gapsIn, type NamedFacts } from './wording';

/** Exact figures, and beneath them what is missing from them. */
export function Figures({ facts, tally }: { facts: NamedFacts; tally: Tally }): ReactNode {
  const gaps = gapsIn(tally, useShowsTokens());
  return (
    <>
      <Facts facts={facts} />
      {gaps.map((gap) => (
        <p key={gap} className="usage-note">
          {gap}
        </p>
      ))}
    </>
  );
}
