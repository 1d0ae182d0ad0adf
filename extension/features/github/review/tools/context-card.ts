import type { Card } from '../../../../../shared/cards';
import {
  CONTEXT_CARD,
  type ChangedFileSummary,
  type ContextCardData,
} from '../../../../../shared/github-review-context';
import { policyOf } from '../reading/guidance';
import { reviewedPull, stateOf, whyPatchless, type ChangedFile, type Snapshot } from '../reading/pull';
import type { Evidence } from '../reading/sections';
import type { Reading } from '../reading/target';

const SHOWN_CHECKS = 20;
const SHOWN_FILES = 30;
const ACTIONS: Record<string, ChangedFileSummary['action']> = {
  added: 'create',
  copied: 'create',
  removed: 'delete',
  renamed: 'move',
};

export function contextCard(data: ContextCardData): Card {
  return { kind: CONTEXT_CARD, data };
}

export function resolvedCard(reading: Reading, { pull, files }: Snapshot, { checks, guidance }: Evidence): Card {
  return contextCard({
    status: 'resolved',
    pull: reviewedPull(reading.connection, pull),
    state: stateOf(pull),
    author: pull.user?.login,
    baseBranch: pull.base.ref,
    headBranch: pull.head.ref,
    checks: checks?.slice(0, SHOWN_CHECKS).map(({ name, state }) => ({ name, state })),
    checkCount: checks?.length ?? 0,
    files: files.slice(0, SHOWN_FILES).map(fileSummary),
    fileCount: Math.max(pull.changed_files, files.length),
    policy: guidance ? policyOf(guidance) : [],
    warnings: reading.diagnostics.map(({ message }) => message),
  });
}

function fileSummary(file: ChangedFile): ChangedFileSummary {
  const { filename: path, previous_filename: from, status, additions: added, deletions: removed } = file;
  return { path, from, action: ACTIONS[status] ?? 'edit', added, removed, warning: whyPatchless(file) };
}
