import type { Params, Result } from '../../../shared/contract';
import { unlessAborted } from '../../core/abort';
import type { Chats } from '../../core/chat/chats';
import type { Feature } from '../../core/feature';
import { storedSecrets } from '../../core/stored-secrets';
import type { View } from '../../core/views';
import { Diagnosis, type CheckSource } from './diagnosis';
import type { Editor } from './editor';
import { cleaned, reportOf } from './report';
import { windowChecks } from './window-checks';

/** A keychain that hangs is for its own check to report. */
const KEYCHAIN_MS = 3000;

export interface Parts {
  chats: Chats;
  /** All of them. Those with `healthChecks` are asked. */
  features(): Feature[];
}

/** Each view's last run. */
export class Diagnoses {
  private readonly last = new WeakMap<View, Diagnosis>();

  constructor(
    private readonly parts: Parts,
    private readonly editorNow: () => Editor,
  ) {}

  async run({ chatId, run }: Params<'diagnose/run'>, view: View): Promise<Result<'diagnose/run'>> {
    this.cancel(view);
    const editor = this.editorNow();
    let secrets: string[] = [];
    const diagnosis = new Diagnosis({
      clean: (text) => cleaned(text, editor.environment, secrets),
      onChange: (results) => view.notify('diagnose/progress', { run, results }),
    });
    this.last.set(view, diagnosis);
    secrets = await unlessAborted(storedSecrets(editor.secrets), AbortSignal.timeout(KEYCHAIN_MS)).catch(() => []);
    const results = await diagnosis.run([async () => windowChecks(editor), ...this.sourcesOf(chatId, view)]);
    return { results, report: reportOf(results) };
  }

  cancel(view: View): void {
    this.last.get(view)?.cancel();
  }

  async act(id: number, view: View): Promise<boolean> {
    const action = this.last.get(view)?.actionOf(id);
    if (!action) throw new Error('This result is out of date. Check again.');
    if ('run' in action) return action.run();
    const editor = this.editorNow();
    if ('dialog' in action) view.notify('view/open-dialog', { name: action.dialog });
    else if ('command' in action) await editor.runCommand(action.command);
    else await editor.runCommand('workbench.action.openSettings', `@id:${action.setting}`);
    return false;
  }

  private sourcesOf(chatId: string, view: View): CheckSource[] {
    // A chat that cannot be read, as when the storage is broken, must not keep the rest from being checked.
    const chosen = this.parts.chats.get(chatId).then(
      ({ status }) => status.selection,
      () => ({}),
    );
    return this.parts
      .features()
      .flatMap(({ healthChecks }) =>
        healthChecks ? [async () => healthChecks({ selection: await chosen, view })] : [],
      );
  }
}
