import * as z from 'zod';
import type { HookComponent, HookInventory } from '../../../shared/contract/hooks';
import { unlessAborted } from '../../core/abort';
import { HOOK_KEY } from '../../core/agent/entries';
import type { Lifecycle, Turn } from '../../core/agent/turn';
import { DecisionFile } from '../../core/log/decision-file';
import type { Parts } from '.';

/** `origin` and `path` name a component that has since gone. */
const approval = z.object({ id: z.string(), digest: z.string(), origin: z.string(), path: z.string() });
export type Approval = z.infer<typeof approval>;

const NONE = { enabled: [] };

/** Which components the user has enabled in this workspace. Until one is, nothing else of the feature is loaded. */
export class Hooks {
  private readonly decisions: DecisionFile<{ enabled: Approval[] }>;
  /** A turn reads them once, and again after a decision. */
  private running = new WeakMap<Turn, Promise<HookComponent[]>>();
  private readonly warned = new Set<string>();

  constructor(private readonly parts: Parts) {
    this.decisions = new DecisionFile(parts.storage, {
      name: 'hooks',
      schema: z.object({ enabled: z.array(approval) }),
      empty: NONE,
      subject: 'hook decisions',
      advice: 'All hooks are off for now.',
    });
  }

  async follow(turn: Turn, moment: Parameters<Lifecycle>[1]): Promise<void> {
    const running = this.running.get(turn) ?? this.readRunning();
    this.running.set(turn, running);
    const components = await unlessAborted(running, turn.signal);
    const holdsAdvice = () => [...turn.conversation.known.keys()].some((key) => key.startsWith(HOOK_KEY));
    if (components.length === 0 && !holdsAdvice()) return;
    const { act } = await import('./act');
    act(turn, moment, components, { inform: this.parts.inform, warn: (message) => this.warnOnce(message) });
  }

  async list(): Promise<HookInventory> {
    const { enabled, problem } = await this.decisions.read();
    return { ...(await this.inventory(enabled)), decisionsProblem: problem };
  }

  async enabled(): Promise<HookComponent[]> {
    const { enabled } = await this.decisions.read();
    return (await this.approved(enabled)).filter(({ state }) => state === 'on');
  }

  async enable(id: string, digest: string): Promise<void> {
    const [component] = (await this.inventory([], (each) => each === id)).components;
    if (component?.digest !== digest)
      throw new Error('These hooks have changed since they were shown. Read them again.');
    await this.decide(id, [{ id, digest, origin: component.origin, path: component.path }]);
  }

  disable(id: string): Promise<void> {
    return this.decide(id, []);
  }

  reset(): Promise<void> {
    return this.decisions.replaceDamaged(NONE);
  }

  private async decide(id: string, approvals: Approval[]): Promise<void> {
    await this.decisions.update(({ enabled }) => ({
      enabled: [...enabled.filter((each) => each.id !== id), ...approvals],
    }));
    this.running = new WeakMap();
  }

  private async readRunning(): Promise<HookComponent[]> {
    const { enabled, problem } = await this.decisions.read();
    if (problem) this.warnOnce(`${problem.message} All hooks are off for now.`);
    const components = await this.approved(enabled);
    for (const { state, origin, path, digest, problems } of components) {
      const cause = digest ? 'They have changed since you enabled them.' : problems[0];
      if (state === 'lapsed') this.warnOnce(`The hooks in ${path} (${origin}) are off. ${cause}`, digest);
    }
    return components.filter(({ state }) => state === 'on');
  }

  /** Those that are on, and those that have lapsed. */
  private async approved(approvals: Approval[]): Promise<HookComponent[]> {
    if (approvals.length === 0) return [];
    return (await this.inventory(approvals, (id) => approvals.some((each) => each.id === id))).components;
  }

  private async inventory(approvals: Approval[], isWanted?: (id: string) => boolean): Promise<HookInventory> {
    return (await import('./inventory')).takeInventory(this.parts, approvals, isWanted);
  }

  private warnOnce(message: string, occasion = ''): void {
    if (!this.warned.has(message + occasion)) this.parts.warn(message);
    this.warned.add(message + occasion);
  }
}
