import { expect, it } from 'vitest';
import { tool } from '../../testing/chat-rig';
import { tempStorage } from '../../testing/temp-storage';
import { SavedPermissions } from './saved-permissions';

const from = (source?: string) => ({ ...tool('mcp/db/drop', 'execute', () => 'ok'), source });

it.each(['deny', 'ask'] as const)(
  'keeps %s when a tool from outside moves, until a new rule replaces it',
  async (action) => {
    const permissions = new SavedPermissions(tempStorage().storage, {
      defaultMode: () => 'auto',
      isTrusted: () => true,
    });
    const ruleAt = async (source?: string) => (await permissions.standingOf(from(source), 'chat')).rule;
    await permissions.remember(from('old'), action);
    expect([await ruleAt('new'), await ruleAt(undefined)]).toEqual([action, undefined]);
    await permissions.remember(from('new'), 'allow');
    expect([await ruleAt('new'), await ruleAt('old')]).toEqual(['allow', undefined]);
  },
);
