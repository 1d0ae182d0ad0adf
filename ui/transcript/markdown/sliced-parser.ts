import type { RootContent } from 'mdast';
import { append, emptyStream, finalBlocks, previewBlocks, type BlockStream } from './block-stream';
import { cutIfHeavy, join, type Seam } from './seam';
import type { Target } from './syntax-tree';
import { HEAVIEST, weightOf } from './weight';

const WEIGHT_PER_STEP = HEAVIEST / 2;

/**
 * Parses a growing text with a bounded effort at each step. It takes the text in slices of one length, wherever the
 * pieces ended that brought it, so its seams depend on the text alone.
 */
export class SlicedParser {
  private stream: BlockStream;
  private seam: Seam = { before: [], depth: 0, isInCode: false };
  private waiting = '';

  constructor(
    private readonly sliceLength: number,
    targets?: Target[],
  ) {
    this.stream = { ...emptyStream, targets };
  }

  /** The text that is left for later steps. */
  get unread(): string {
    return this.waiting.length < this.sliceLength ? '' : this.waiting;
  }

  /** `text` must have `\n` line endings. */
  add(text: string): void {
    this.waiting += text;
  }

  /** Reads on, and returns the blocks so far. */
  step(isStreaming: boolean): RootContent[] {
    for (let spent = 0; this.unread && spent < WEIGHT_PER_STEP;) spent += this.readSlice();
    if (this.unread) return join(this.seam, finalBlocks(this.stream));
    const whole = { ...this.stream, tail: this.stream.tail + this.waiting };
    return join(this.seam, isStreaming ? previewBlocks(whole) : finalBlocks(whole));
  }

  /** Returns the weight that it parsed. */
  private readSlice(): number {
    const slice = this.waiting.slice(0, this.sliceLength);
    const weight = weightOf(this.stream.tail + slice);
    this.waiting = this.waiting.slice(this.sliceLength);
    this.stream = append(this.stream, slice);
    const cut = cutIfHeavy(this.stream);
    if (!cut) return weight;
    this.seam = { ...cut.seam, before: join(this.seam, cut.seam.before) };
    this.stream = cut.stream;
    return WEIGHT_PER_STEP;
  }
}
