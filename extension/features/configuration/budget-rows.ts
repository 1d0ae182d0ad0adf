import { dollars, exactCount } from '../../../shared/amounts';
import type { ConfigurationRow } from '../../../shared/contract/configuration';
import type { HookComponent } from '../../../shared/contract/hooks';
import { promptSizeOf, shareOf, type PromptSize } from '../../core/agent/prompt-size';
import { resultCap } from '../../core/agent/stored-results';
import type { Capabilities } from '../../core/agent/turn';
import { budgetsFor } from '../../core/compaction/budgets';
import { usableTokens } from '../../core/model';
import type { ModelSetup } from '../../core/model-setup';
import { tokens } from './model-rows';
import { row, type SettingOrigin } from './rows';

const COMPACTION = { automatic: 'Automatic', guided: 'Guided', manual: 'Manual' };
const PROMPTS: Record<PromptSize, string> = { lite: 'Lite', reduced: 'Full, with fewer tools', full: 'Full' };

export function turnRows(
  { maxSteps, maxSpend }: Capabilities,
  model: ModelSetup | undefined,
  fromSetting: SettingOrigin,
): ConfigurationRow[] {
  const isUnpriced = Boolean(maxSpend) && model?.hasPrices === false && !model.limits.runtime;
  return [
    row('Steps a turn', maxSteps ? exactCount(maxSteps) : 'Unlimited', fromSetting('agent.maxSteps', maxSteps)),
    row(
      'Spend a turn',
      maxSpend ? dollars(maxSpend) : 'Unlimited',
      fromSetting('agent.maxSpend', maxSpend),
      isUnpriced && 'This model’s prices are unknown, so only a cost that its server reports counts.',
    ),
  ];
}

export function resultRow(capabilities: Capabilities, fromSetting: SettingOrigin): ConfigurationRow {
  const { isBounded, maxTokens } = capabilities.results ?? {};
  const bounding = fromSetting('boundedToolResults', isBounded);
  if (isBounded === false) return row('Tool result cap', 'None', bounding);
  const cap = resultCap(capabilities, capabilities.limits);
  return row(
    'Tool result cap',
    tokens(cap),
    fromSetting('toolResultMaxTokens', maxTokens),
    ...bounding.notes.map((note) => `Bounded tool results: ${note}`),
    maxTokens !== undefined && cap < maxTokens && `Lowered from ${exactCount(maxTokens)} to fit the window.`,
  );
}

export function instructionRow(most: number, { limits }: Capabilities, fromSetting: SettingOrigin): ConfigurationRow {
  const share = Math.floor(shareOf(limits));
  return row(
    'Instruction files',
    `${exactCount(most)} characters`,
    fromSetting('instructions.maxCharacters', most),
    // No character counts for more than a token.
    share < most && `They are also cut to ${tokens(share)}, their share of the window.`,
  );
}

/** Only a model in the window has a choice of prompt. */
export function promptRows(capabilities: Capabilities, fromSetting: SettingOrigin): ConfigurationRow[] {
  if (capabilities.limits?.runtime !== 'embedded') return [];
  const origin = fromSetting('localModelPromptMode', capabilities.localPrompt);
  return [row('Prompt', PROMPTS[promptSizeOf(capabilities)], origin)];
}

export function compactionRow(
  { compaction, limits }: Capabilities,
  hooks: HookComponent[],
  fromSetting: SettingOrigin,
): ConfigurationRow {
  const mode = compaction ?? 'automatic';
  const usable = limits && usableTokens(limits);
  const starts = usable
    ? [`Starts at ${tokens(budgetsFor(usable).trigger)}.`, ...hooks.flatMap((each) => earlyStarts(each, usable))]
    : ['The window is unknown, so it starts only when the server refuses a request, or with /compact.'];
  const origin = fromSetting('compaction.mode', compaction);
  return row('Compaction', COMPACTION[mode], origin, ...(mode === 'manual' ? [] : starts));
}

function earlyStarts({ hooks, origin }: HookComponent, usable: number): string[] {
  return hooks.flatMap(({ name, compact }) => {
    if (!compact) return [];
    const from = tokens(Math.ceil((usable * compact.abovePercent) / 100));
    return `Hook “${name}” (${origin}) can start it from ${from}.`;
  });
}
