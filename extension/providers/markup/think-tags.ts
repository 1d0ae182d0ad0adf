import type { ModelEvent } from '../../core/model';
import { TagScanner } from './tag-scanner';

const opener = '<think>';
const closer = '</think>';

/** Turns reasoning that a model wrote between think tags into reasoning events. */
export async function* splitThinkTags(events: AsyncIterable<ModelEvent>): AsyncGenerator<ModelEvent> {
  const splitter = new Splitter();
  for await (const event of events) {
    if (event.type === 'reasoning') splitter.reasoned = true;
    const ready = event.type === 'answer' ? splitter.push(event.text) : [];
    if (event.type === 'end') ready.push(splitter.flush());
    if (event.type !== 'answer') ready.push(event);
    for (const next of ready) if (!('text' in next) || next.text) yield next;
  }
}

class Splitter {
  /** The server has sent reasoning apart, so what it calls the answer is one. */
  reasoned = false;
  /** `doubtful`: an answer, unless a closing tag follows. Some templates put the opening tag in the prompt. */
  private state: 'start' | 'thinking' | 'doubtful' | 'closed' | 'answering' = 'start';
  private opening = '';
  private scanner = new TagScanner([opener, closer], 'outside-code');

  push(text: string): ModelEvent[] {
    if (this.state === 'start') return this.start(text);
    if (this.state === 'answering') return [{ type: 'answer', text }];
    if (this.state === 'closed') return /\S/.test(text) ? this.enter('answering', text.trimStart()) : [];
    const thinking = this.state === 'thinking';
    const { text: plain, found } = this.scanner.scan(text);
    const before: ModelEvent = { type: thinking ? 'reasoning' : 'answer', text: plain };
    if (!found) return [before];
    if (thinking) return [before, ...this.enter('closed', found.rest)];
    if (found.tag === opener) return [before, ...this.enter('answering', opener + found.rest)];
    return [before, { type: 'reclassify' }, ...this.enter('closed', found.rest)];
  }

  flush(): ModelEvent {
    return { type: this.state === 'thinking' ? 'reasoning' : 'answer', text: this.opening + this.scanner.flush() };
  }

  private start(text: string): ModelEvent[] {
    const all = this.opening + text;
    const visible = all.trimStart();
    const undecided = [opener, closer].some((tag) => tag !== visible && tag.startsWith(visible));
    this.opening = undecided ? all : '';
    if (undecided) return [];
    if (visible.startsWith(closer)) return this.enter('closed', visible.slice(closer.length));
    if (!visible.startsWith(opener)) return this.enter(this.reasoned ? 'answering' : 'doubtful', all);
    this.scanner = new TagScanner([closer], 'anywhere');
    return this.enter('thinking', visible.slice(opener.length));
  }

  private enter(state: Splitter['state'], text: string): ModelEvent[] {
    this.state = state;
    return this.push(text);
  }
}
