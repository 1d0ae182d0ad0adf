import type { ReactNode } from 'react';
import { dollars } from '../../../shared/amounts';
import type { Budget } from '../../../shared/contract/account';
import { dateAndTime } from '../../components/date-and-time';

export function Budgets({ budgets }: { budgets: Budget[] }): ReactNode {
  if (budgets.length === 0) return null;
  return (
    <ul className="account-budgets" aria-label="Balance and limits">
      {budgets.map((budget) => (
        <li key={budget.name}>
          <span>{budget.name}</span> <strong>{headline(budget)}</strong> <p>{details(budget)}</p>
        </li>
      ))}
    </ul>
  );
}

function headline({ spent, remaining }: Budget): string {
  if (remaining !== undefined) return remaining > 0 ? `${dollars(remaining)} left` : 'Used up';
  return spent === undefined ? 'Not reported' : `${dollars(spent)} spent`;
}

function details({ spent, limit, remaining, resets }: Budget): string {
  if (limit === undefined) return remaining === undefined ? 'No limit of its own.' : '';
  const used =
    spent === undefined ? `The limit is ${dollars(limit)}.` : `${dollars(spent)} of ${dollars(limit)} spent.`;
  if (!resets) return used;
  const isDate = /^\d/.test(resets);
  return `${used} Resets ${isDate ? dateAndTime(resets) : resets}.`;
}
