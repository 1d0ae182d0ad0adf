import { env, pipeline, TextStreamer, type DataType } from '@huggingface/transformers';

interface Order {
  hub: string;
  name: string;
  revision: string;
  dtype: DataType;
  messages: { role: string; content: string }[];
  tokens: number;
  /** The folder that holds ONNX Runtime's WebAssembly. */
  runtime: string;
}

// Transformers.js in a worker, as its own guide sets it up. Answers with the time from the first text to the last.
addEventListener('message', async ({ data: order }: MessageEvent<Order>) => {
  const { name, revision, dtype } = order;
  Object.assign(env, { remoteHost: order.hub, useBrowserCache: false, useWasmCache: false });
  const file = `${order.runtime}ort-wasm-simd-threaded`;
  env.backends.onnx.wasm!.wasmPaths = { mjs: `${file}.mjs`, wasm: `${file}.wasm` };
  const generate = await pipeline('text-generation', name, { revision, dtype, device: 'wasm' });
  const run = async (max_new_tokens: number) => {
    const times: number[] = [];
    const callback_function = () => times.push(performance.now());
    const streamer = new TextStreamer(generate.tokenizer, { skip_prompt: true, callback_function });
    await generate(order.messages, { max_new_tokens, streamer });
    return times.at(-1)! - times[0]!;
  };
  // The browser optimizes WebAssembly as it runs.
  await run(order.tokens / 4);
  postMessage(await run(order.tokens));
});
