import {
  DynamicCache,
  Tensor,
  TextStreamer,
  type PreTrainedModel,
  type PreTrainedTokenizer,
} from '@huggingface/transformers';
import type { Device, Generated, Prompt, Update } from '../../../../shared/embedded';
import { defuse } from './control-tokens';

/** Most exports give logits for every token of a run, which for a whole prompt takes more memory than the model. */
const TOKENS_PER_RUN: Record<Device, number> = { wasm: 64, webgpu: 256 };
/** Templates write the start of the coming reply differently once it has become history. */
const UNSTABLE_TOKENS = 8;

/** The model's state after reading `tokens`. */
interface Context {
  tokens: number[];
  cache?: DynamicCache;
}

interface Run {
  sequences: Tensor;
  past_key_values: DynamicCache;
}

/** A loaded ONNX model that answers chats. */
export class OnnxChat {
  /** The last prompt, since the next one mostly starts with it and the CPU reads slowly. */
  private remembered: Context = { tokens: [] };

  constructor(
    private readonly model: PreTrainedModel,
    private readonly tokenizer: PreTrainedTokenizer,
    private readonly device: Device,
  ) {}

  async tryOut(): Promise<void> {
    await (await this.run(this.tokenizer.encode('Hello'), undefined, 2)).past_key_values.dispose();
  }

  async generate(prompt: Prompt, tell: (update: Update) => void): Promise<Generated> {
    const tokens = this.tokensOf(prompt);
    const inputTokens = tokens.length;
    if (inputTokens > prompt.maxInputTokens) return { ending: 'too-long', inputTokens };

    const stable = tokens.slice(0, -UNSTABLE_TOKENS);
    const known = this.takeRemembered(stable);
    const cache = await this.read(known, stable, (done) => tell({ type: 'progress', done, total: inputTokens }));
    // On the GPU a run frees the tensors of the run before.
    if (this.device === 'wasm' && cache) this.remembered = { tokens: stable, cache: copyOf(cache) };

    const streamer = new TextStreamer(this.tokenizer, {
      skip_prompt: true,
      callback_function: (text) => tell({ type: 'answer', text }),
    });
    const { sequences, past_key_values } = await this.run(tokens, cache, prompt.maxOutputTokens, streamer);
    await past_key_values.dispose();
    const outputTokens = sequences.size - inputTokens;
    const ending = outputTokens < prompt.maxOutputTokens ? 'complete' : 'output-limit';
    return { ending, inputTokens, outputTokens, cacheReadTokens: known.tokens.length };
  }

  private tokensOf({ messages, thinks }: Prompt): number[] {
    const { tokenizer } = this;
    const inert = messages.map(({ role, content }) => ({
      role,
      content: defuse(content, tokenizer.all_special_tokens),
    }));
    const options = { add_generation_prompt: true, tokenize: false, enable_thinking: thinks } as const;
    return tokenizer.encode(tokenizer.apply_chat_template(inert, options), { add_special_tokens: false });
  }

  private takeRemembered(tokens: number[]): Context {
    const { remembered } = this;
    this.remembered = { tokens: [] };
    return remembered.tokens.every((token, index) => token === tokens[index]) ? remembered : { tokens: [] };
  }

  private async read(known: Context, tokens: number[], count: (done: number) => void): Promise<Context['cache']> {
    let { cache } = known;
    for (let done = known.tokens.length; done < tokens.length;) {
      count(done);
      done = Math.min(done + TOKENS_PER_RUN[this.device], tokens.length);
      cache = (await this.run(tokens.slice(0, done), cache, 1)).past_key_values;
    }
    count(tokens.length);
    return cache;
  }

  /** Reads the tokens that `cache` does not hold yet, and writes up to `most` new ones. */
  private async run(tokens: number[], cache: Context['cache'], most: number, streamer?: TextStreamer): Promise<Run> {
    const row = (values: number[]) => new Tensor('int64', BigInt64Array.from(values, BigInt), [1, values.length]);
    const inputs = {
      input_ids: row(tokens),
      attention_mask: row(tokens.map(() => 1)),
      past_key_values: cache,
      max_new_tokens: most,
      return_dict_in_generate: true,
      streamer,
    };
    return (await this.model.generate(inputs)) as Run;
  }
}

function copyOf(cache: DynamicCache): DynamicCache {
  return new DynamicCache(Object.fromEntries(Object.entries(cache)));
}
