import type { Feature } from '../../core/feature';
import type { Views } from '../../core/views';
import type { Accounts } from './accounts';
import type { AccountParts } from './ports';

export function accountFeature(parts: AccountParts, views: Views): Feature {
  let loaded: Promise<Accounts> | undefined;
  const accounts = () => (loaded ??= import('./accounts').then(({ Accounts }) => new Accounts(parts)));
  const dialog = { name: 'account' };
  return {
    handlers: {
      'account/read': async ({ chatId }) => (await accounts()).read(chatId),
      'account/sign-in': async (target) => (await accounts()).signIn(target),
      'account/cancel-sign-in': async () => (await accounts()).cancelSignIn(),
      'account/sign-out': async ({ chatId }) => (await accounts()).signOut(chatId),
    },
    slashCommands: [
      {
        name: 'account',
        description: 'Show your balance and limits, or sign in',
        run: ({ view }) => view.notify('view/open-dialog', dialog),
      },
    ],
    commands: { 'outrigger.showAccount': () => views.active().reveal('view/open-dialog', dialog) },
  };
}
