import type { ConfigurationSection } from '../../../shared/contract/configuration';
import { forModel } from '../../core/agent/prompt-size';
import type { Parts } from '.';
import { compactionRow, instructionRow, promptRows, resultRow, turnRows } from './budget-rows';
import { approvalRow, modeRows, presetRows } from './chat-rows';
import { modelRows, unusableModelRow, windowRows } from './model-rows';
import { row, settingOrigins } from './rows';
import { activeSkillRow, skillSections } from './skill-rows';

/** Nothing is kept from one look to the next. A model that cannot be used hides only its own figures. */
export async function inspect(parts: Parts, chatId: string): Promise<ConfigurationSection[]> {
  const { selection } = (await parts.chats.logOf(chatId)).state;
  const settings = await parts.loadSettings();
  const [fromSetting, all, listing, hooks, { model, error }] = await Promise.all([
    settingOrigins(settings),
    parts.capabilities(),
    parts.listSkills(),
    parts.enabledHooks(),
    parts.models.explain(selection, new AbortController().signal).then(
      (setup) => ({ model: setup, error: undefined }),
      (failure: unknown) => ({ model: undefined, error: failure }),
    ),
  ]);
  const capabilities = forModel(all, selection, model?.limits);
  const folders = settings.checked('skillsPaths');
  const sections = [
    {
      title: 'This chat',
      rows: [
        ...(model ? modelRows(model, selection, fromSetting) : [unusableModelRow(error, selection, fromSetting)]),
        ...promptRows(capabilities, fromSetting),
        ...modeRows(selection, settings.checked('agent.strategy'), fromSetting),
        await approvalRow(parts, fromSetting),
        activeSkillRow(selection, listing),
        ...presetRows(selection),
      ],
    },
    {
      title: 'Budgets',
      rows: [
        ...(model ? windowRows(model) : []),
        ...turnRows(capabilities, model, fromSetting),
        resultRow(capabilities, fromSetting),
        instructionRow(settings.checked('instructions.maxCharacters'), capabilities, fromSetting),
        compactionRow(capabilities, hooks, fromSetting),
      ],
    },
    ...skillSections(listing, [
      row('Skill folders', folders.join(', ') || 'None', fromSetting('skillsPaths', folders)),
    ]),
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}
