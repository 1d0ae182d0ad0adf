import type { CallPiece, ModelCall, ModelEvent, ToolSpec } from '../../core/model';
import { callOpeners, quotesCall, readCall } from './call-markup';
import { TagScanner } from './tag-scanner';

/** `asked`: the prompt asked for markup, so all of it is a call. `stray`: only a call of a known tool is. */
type Mode = 'asked' | 'stray';

type EndEvent = Extract<ModelEvent, { type: 'end' }>;

const resultOpener = '<tool_result';

/** A call in JSON names its tool within this many characters, if it is to have a preview. */
const NAMED_WITHIN = 200;

/** Each tag that gives no well-formed call can cost a pass over the reply. After this many, the rest is text. */
const MAX_MISSES = 50;

/** A call in a form that is not read. */
const OTHER_FORM = /^<tool_call>\s*(?!<\/?tool_call>|<function=)\S[^]*?(<\/tool_call>|$)/;
const CALLED_AS_FUNCTION = /^<tool_call>\w+\(/;
/** A tag that no arguments follow. */
const MENTION = /^<function=[^<>\s]+>(?!\s*[<{])/;

const strayWarning: ModelEvent = {
  type: 'warning',
  title: 'The model wrote a tool call as text. It is treated like any other call.',
};

const unreadWarning: ModelEvent = {
  type: 'warning',
  title: 'The model wrote a tool call that could not be read, or names none of its tools. Nothing was run.',
};

/** It fails with the list of the tools, so the model can try again. A server with native tools might refuse its history. */
const callOfNoTool: ModelCall = { id: '', name: '', arguments: '{}' };

/** Takes tool calls that were written as text, outside code, out of the answer and adds them to the reply's calls. */
export async function* extractTextCalls(
  events: AsyncIterable<ModelEvent>,
  tools: ToolSpec[],
  mode: Mode,
): AsyncGenerator<ModelEvent> {
  let extractor = new Extractor(tools, mode);
  for await (const event of events) {
    const ends = event.type === 'end' || event.type === 'reclassify';
    const text = event.type === 'answer' ? extractor.push(event.text) : ends && extractor.finish();
    if (text) yield { type: 'answer', text };
    const piece = event.type === 'answer' && extractor.progress(event.text);
    if (piece) yield piece;
    if (event.type === 'reclassify') extractor = new Extractor(tools, mode);
    if (event.type === 'end') yield* ending(event, extractor, mode);
    else if (event.type !== 'answer') yield event;
  }
}

function ending(end: EndEvent, { calls, hasTried }: Extractor, mode: Mode): ModelEvent[] {
  // Some servers parse a call and leave its text in as well.
  if (end.calls.length > 0) return [end];
  if (calls.length > 0) return [...(mode === 'stray' ? [strayWarning] : []), { ...end, calls }];
  if (!hasTried || end.reason !== 'complete') return [end];
  return mode === 'stray' ? [unreadWarning, end] : [{ ...end, calls: [callOfNoTool] }];
}

class Extractor {
  readonly calls: ModelCall[] = [];
  /** Some markup looks meant as a call, whether or not it could be read. */
  hasTried = false;
  private readonly scanner = new TagScanner([...callOpeners, resultOpener], 'outside-code');
  /** All from the first tag on. It is read at the end, when it is whole. */
  private markup = '';
  private name?: string;
  private wellFormed = 0;
  /** How much text follows the last call that stayed text. A tag before that is quoted in it. */
  private unquotedLength = Infinity;

  constructor(
    private readonly tools: ToolSpec[],
    private readonly mode: Mode,
  ) {}

  push(piece: string): string {
    if (this.markup) {
      this.markup += piece;
      return '';
    }
    const { text, found } = this.scanner.scan(piece);
    if (found) this.markup = found.whole;
    return text;
  }

  /** What the piece that was last pushed adds to the first call. */
  progress(piece: string): CallPiece | undefined {
    if (this.name) return { type: 'call-piece', call: -1, name: this.name, piece };
    if (this.markup.length - piece.length > NAMED_WITHIN) return undefined;
    this.name = /^<tool_call>[^{]*\{\s*"name"\s*:\s*"([^"]+)"/.exec(this.markup)?.[1];
    return this.name ? { type: 'call-piece', call: -1, name: this.name, piece: this.markup } : undefined;
  }

  finish(): string {
    let text = '';
    let tags = 0;
    // A result after a call is one that the model made up, and so is all that builds on it.
    while (this.markup && !(this.calls.length > 0 && this.markup.startsWith(resultOpener))) {
      const { markup } = this;
      this.markup = '';
      if (tags++ - this.wellFormed === MAX_MISSES) {
        this.hasTried = true;
        return text + markup;
      }
      const taken = this.take(markup);
      // Prose about such markup has it within a line.
      this.hasTried ||= taken > 0 || (this.scanner.opensLine && !markup.startsWith(resultOpener));
      text += taken > 0 ? this.push(markup.slice(taken)) : `<${this.push(markup.slice(1))}`;
    }
    text += this.scanner.flush();
    return this.calls.length > 0 ? text.trimEnd() : text;
  }

  /** Returns the length of the call at the start of the markup; zero if there is none. */
  private take(markup: string): number {
    if (markup.length > this.unquotedLength) return 0;
    if (this.mode === 'stray' && !this.scanner.opensLine && MENTION.test(markup)) return 0;
    const written = readCall(markup, this.tools);
    if (!written) {
      const [otherForm = ''] = OTHER_FORM.exec(markup) ?? [];
      const isCall = this.scanner.opensLine || CALLED_AS_FUNCTION.test(otherForm);
      if (isCall && quotesCall(otherForm)) this.unquotedLength = 0;
      return this.mode === 'asked' && /^<tool_call>\s*$/.test(markup) ? markup.length : 0;
    }
    const known = this.tools.some(({ name }) => name === written.call.name);
    const isMeant = written.wellFormed || this.standsAlone(markup.slice(written.length));
    if (this.mode === 'stray' && !(known && isMeant)) {
      this.unquotedLength = markup.length - written.length;
      return 0;
    }
    this.calls.push(written.call);
    if (written.wellFormed) this.wellFormed++;
    return written.length;
  }

  /** A model that means a call puts it on a line of its own and stops. Prose about such markup goes on around it. */
  private standsAlone(rest: string): boolean {
    const next = rest.trimStart();
    return this.scanner.opensLine && (!next || [...callOpeners, resultOpener].some((tag) => next.startsWith(tag)));
  }
}
