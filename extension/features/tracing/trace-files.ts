import { messageOf } from '../../../shared/errors';
import { decodeText, encodeText } from '../../core/log/storage';
import { Serial } from '../../core/serial';
import { Throttle } from '../../core/throttle';
import { pathIn } from '../../core/workspace/paths';
import { resolveLinks } from '../../core/workspace/resolve-path';
import type { Workspace } from '../../core/workspace/workspace';

const WRITE_GAP_MS = 1000;
const LIMITS = { partCharacters: 512 * 1024, parts: 200 };

/** One session's trace in `.outrigger/traces/`. A workspace cannot append, so it comes in parts, and the last is rewritten. */
export class TraceFiles {
  private readonly session = `${new Date().toISOString().replace(/[-:]|\.\d+/g, '')}-${crypto.randomUUID().slice(0, 8)}`;
  private readonly writes = new Serial();
  private readonly backgroundWrites = new Throttle(() => void this.flush());
  private part = { number: 1, text: '', isSaved: true };
  private problem?: string;

  constructor(
    private readonly workspace: Workspace,
    private readonly warn: (problem: string) => void,
    private readonly limits: typeof LIMITS = LIMITS,
  ) {}

  add(line: string): void {
    if (this.part.text.length >= this.limits.partCharacters) {
      void this.flush();
      this.part = { number: this.part.number + 1, text: '', isSaved: true };
    }
    if (this.part.number > this.limits.parts) {
      return this.report(`It has filled ${this.limits.parts} files. Reload the window to start another.`);
    }
    this.part.text += `${line}\n`;
    this.part.isSaved = false;
    this.backgroundWrites.request(WRITE_GAP_MS);
  }

  /** Never rejects. */
  flush(): Promise<void> {
    const { part } = this;
    this.backgroundWrites.restart();
    return this.writes.run(async () => {
      if (part.isSaved) return;
      part.isSaved = true;
      await this.write(`${this.session}-${String(part.number).padStart(3, '0')}.jsonl`, part.text).catch((error) => {
        part.isSaved = false;
        this.report(messageOf(error));
      });
    });
  }

  private async write(name: string, text: string): Promise<void> {
    // It holds prompts and source, which must not be committed by accident.
    const ignoreFile = await this.uriOf('.gitignore');
    if (!(await this.workspace.stat(ignoreFile))) await this.workspace.write(ignoreFile, encodeText('*\n'));
    else if (decodeText(await this.workspace.read(ignoreFile)).trim() !== '*') {
      throw new Error('.outrigger/traces/.gitignore must hold only *, so that no trace is committed.');
    }
    await this.workspace.write(await this.uriOf(name), encodeText(text));
  }

  private async uriOf(name: string): Promise<string> {
    const [folder] = this.workspace.folders();
    if (!folder) throw new Error('No folder is open.');
    if (!this.workspace.isTrusted()) throw new Error('This workspace is not trusted.');
    const place = pathIn(this.workspace, folder, ['.outrigger', 'traces', name]);
    const { uri } = await resolveLinks(this.workspace, place);
    if (uri !== place.uri) throw new Error('.outrigger/traces goes through a symbolic link.');
    return uri;
  }

  private report(problem: string): void {
    if (this.problem === undefined) this.warn(`The trace is not saved in the workspace. ${problem}`);
    this.problem = problem;
  }
}
