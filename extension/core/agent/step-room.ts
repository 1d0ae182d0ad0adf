import { estimateTokens } from '../../../shared/tokens';
import { usableTokens } from '../model';
import { estimateTools } from './offered-tools';
import { resultCap, SMALLEST_CAP } from './stored-results';
import { isTurn, type Capabilities, type GateContext } from './turn';

/** Of the usable window, for the prompt and one step's results. The rest holds a checkpoint, the rules and the calls. */
const SHARE = 0.6;

/** What the results of one step may take together. Compaction keeps the newest step whole, so it has to fit. */
export class StepRoom {
  private left = Infinity;

  constructor(
    gate: GateContext,
    capabilities: Capabilities,
    private openCalls: number,
  ) {
    if (!isTurn(gate) || capabilities.results?.isBounded === false || openCalls === 1) return;
    const { limits } = gate.model;
    const prompt = estimateTokens(gate.conversation.system) + estimateTools(gate.log.state, capabilities);
    const oneWhole = resultCap(capabilities, limits) + (openCalls - 1) * SMALLEST_CAP;
    this.left = Math.max((usableTokens(limits) ?? Infinity) * SHARE - prompt, oneWhole);
  }

  /** For the next result. Each call that is still open keeps room for a reference. */
  get free(): number {
    return Math.max(Math.floor(this.left) - (this.openCalls - 1) * SMALLEST_CAP, SMALLEST_CAP);
  }

  take(tokens: number): void {
    this.left -= tokens;
    this.openCalls--;
  }
}
