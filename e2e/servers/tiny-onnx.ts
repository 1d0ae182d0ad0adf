import { lookupGraph } from './tiny-onnx-graph';

export interface TinyModelOptions {
  /** The reply to every prompt, one token each. Nothing is put between them: `['Hello', ' there.']`. */
  words: string[];
  /** Says them again and again, and never ends. */
  repeats?: boolean;
  /** It loads, and then each run asks for more memory than WebAssembly has. */
  exhaustsMemory?: boolean;
  /** `max_position_embeddings`. Each byte of a prompt is one token. */
  contextWindow?: number;
}

const SPECIAL_TOKENS = ['<|endoftext|>', '<|im_start|>', '<|im_end|>'];
const [PAD, END, FIRST_WORD] = [256, 258, 259];

const CHAT_TEMPLATE = String.raw`
{%- if tools %}
  {{- '<|im_start|>system\n<tools>\n' }}
  {%- for tool in tools %}{{- tool | tojson }}{{- '\n' }}{%- endfor %}
  {{- '</tools><|im_end|>\n' }}
{%- endif %}
{%- for message in messages %}
  {{- '<|im_start|>' + message.role + '\n' + (message.content or '') }}
  {%- for call in message.tool_calls or [] %}
    {{- '<tool_call>' }}{{- (call.function or call) | tojson }}{{- '</tool_call>' }}
  {%- endfor %}
  {{- '<|im_end|>\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{- '<|im_start|>assistant\n' }}{%- endif %}`.trim();

/** The files of a real ONNX chat model of a few kilobytes, by their paths in a Hugging Face repository. */
export function tinyChatModel(options: TinyModelOptions): Record<string, Uint8Array> {
  const { words, repeats = false, exhaustsMemory = false, contextWindow = 32_768 } = options;
  const size = FIRST_WORD + words.length;
  const first = words.length > 0 ? FIRST_WORD : END;
  // No prompt encodes to a word's token, so every other token starts the reply.
  const next = Array.from({ length: size }, (_, id) => (id < FIRST_WORD ? first : id + 1));
  next[size - 1] = repeats ? first : END;
  const ids = { bos_token_id: PAD, pad_token_id: PAD, eos_token_id: END };
  return {
    'config.json': json({
      architectures: ['LlamaForCausalLM'],
      model_type: 'llama',
      vocab_size: size,
      hidden_size: 1,
      head_dim: 1,
      num_hidden_layers: 1,
      num_attention_heads: 1,
      num_key_value_heads: 1,
      max_position_embeddings: contextWindow,
      use_cache: true,
      ...ids,
    }),
    'generation_config.json': json(ids),
    'tokenizer.json': json(tokenizer(words)),
    'tokenizer_config.json': json({
      tokenizer_class: 'GPT2Tokenizer',
      pad_token: '<|endoftext|>',
      eos_token: '<|im_end|>',
      clean_up_tokenization_spaces: false,
      model_max_length: contextWindow,
      chat_template: CHAT_TEMPLATE,
    }),
    'onnx/model_q4.onnx': lookupGraph(next, exhaustsMemory),
  };
}

/** Byte-level BPE without merges. A word's token starts with its number, which decoding drops, so words may recur. */
function tokenizer(words: string[]): object {
  const alphabet = byteAlphabet();
  const spell = (word: string) => [...Buffer.from(word)].map((byte) => alphabet[byte]).join('');
  const tokens = [...alphabet, ...SPECIAL_TOKENS, ...words.map((word, index) => `▁${index}▁${spell(word)}`)];
  const byteLevel = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: false, use_regex: true };
  const flags = { single_word: false, lstrip: false, rstrip: false, normalized: false, special: true };
  return {
    version: '1.0',
    added_tokens: SPECIAL_TOKENS.map((content) => ({ id: tokens.indexOf(content), content, ...flags })),
    normalizer: null,
    pre_tokenizer: byteLevel,
    post_processor: byteLevel,
    decoder: {
      type: 'Sequence',
      decoders: [{ type: 'Replace', pattern: { Regex: '▁\\d+▁' }, content: '' }, byteLevel],
    },
    model: { type: 'BPE', vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: [] },
  };
}

/** GPT-2's character for each byte: itself if it is visible, or else the next one from U+0100. */
function byteAlphabet(): string[] {
  let spare = 0x100;
  const isVisible = (byte: number) => (byte > 0x20 && byte < 0x7f) || (byte > 0xa0 && byte !== 0xad);
  return Array.from({ length: 256 }, (_, byte) => String.fromCharCode(isVisible(byte) ? byte : spare++));
}

function json(value: object): Uint8Array {
  return Buffer.from(JSON.stringify(value));
}
