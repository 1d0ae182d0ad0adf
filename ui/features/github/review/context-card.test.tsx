import { render, screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { CONTEXT_CARD, type ContextCardData, type ResolvedContextCard } from '../../../../shared/github-review-context';
import { ContextCard } from './context-card';
import { pull } from './testing/drafts';

function draw(data: ContextCardData) {
  const row = { kind: 'tool', tool: 'github_review/context', title: '', state: 'completed' } as const;
  return render(<ContextCard chatId="" index={1} row={row} card={{ kind: CONTEXT_CARD, data }} />).container;
}

const resolved: ResolvedContextCard = {
  status: 'resolved',
  pull,
  state: 'draft',
  author: 'grace',
  baseBranch: 'main',
  headBranch: 'discounts',
  checks: [{ name: 'unit', state: 'failed' }],
  checkCount: 3,
  files: [{ path: 'logo.png', action: 'move', from: 'old.png', added: 0, removed: 0, warning: 'It has no patch.' }],
  fileCount: 41,
  policy: [{ kind: 'agents-md', label: 'src/AGENTS.md', digest: '' }],
  warnings: ['Only 3,000 files are listed.'],
};

test('a pull request shows with its checks, files, guidance and what is missing', () => {
  const card = draw(resolved);
  const facts = [pull.title, 'Draft, by grace', 'discounts (1234567) into main', 'src/AGENTS.md', 'unit failed'];
  const gaps = ['2 more checks', 'moved from old.png', 'It has no patch.', '40 more files', 'Only 3,000 files'];
  for (const text of [...facts, ...gaps]) expect(card).toHaveTextContent(text);
});

test('checks that could not be read are not taken for none', () => {
  expect(draw({ ...resolved, checks: undefined, checkCount: 0 })).toHaveTextContent('could not be read');
  expect(draw({ ...resolved, checks: [], checkCount: 0 })).toHaveTextContent('No checks have reported');
});

test('candidates are named with their repository, and only a web address is a link', () => {
  const fork = { ...pull, repository: 'grace/cart', url: 'javascript:alert(1)' };
  draw({ status: 'ambiguous', candidates: [pull, fork], warnings: [] });
  expect(screen.getAllByRole('listitem').map((item) => item.textContent)).toEqual([
    `ada/cart#7 ${pull.title}`,
    `grace/cart#7 ${pull.title}`,
  ]);
  expect(screen.getByRole('link')).toHaveAttribute('href', pull.url);
});
