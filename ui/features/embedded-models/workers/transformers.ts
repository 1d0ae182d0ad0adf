import { AutoModelForCausalLM, AutoTokenizer, env, type DataType } from '@huggingface/transformers';
import type { TransformersCalls } from '../../../../shared/embedded';
import { OnnxChat } from './onnx-chat';
import { scriptUrlOf, serve } from './serve';
import { readFolder } from './store';

/** The library asks for files by the name of a repository. */
const REPOSITORY = 'stored/model';

let chat: OnnxChat | undefined;

serve<TransformersCalls>({
  async loadOnnx({ folder, dtype, device }, { assets: [loader, wasm] }) {
    const files = await readFolder(folder);
    readFilesFrom(files);
    Object.assign(env.backends.onnx.wasm!, {
      wasmPaths: { mjs: scriptUrlOf(loader!) },
      wasmBinary: await wasm!.arrayBuffer(),
    });

    const tokenizer = await AutoTokenizer.from_pretrained(REPOSITORY);
    tokenizer.chat_template ??= await files.get('chat_template.jinja')?.text();
    if (!tokenizer.chat_template) throw new Error('It has no chat template, so it is not a chat model.');
    const model = await AutoModelForCausalLM.from_pretrained(REPOSITORY, {
      device,
      dtype: dtype as DataType,
      use_external_data_format: [...files.keys()].filter((name) => name.includes('.onnx_data')).length,
      // Folding constants aborts the start of Qwen3's q4 export in a browser.
      session_options: { extra: { optimization: { disable_specified_optimizers: 'ConstantFolding' } } },
    });
    chat = new OnnxChat(model, tokenizer, device);
    // A GPU often shows only at the first run that it cannot take the model, and the CPU may still do.
    if (device === 'webgpu') await chat.tryOut();
  },

  generate: (prompt, { tell }) => chat!.generate(prompt, tell),
});

function readFilesFrom(files: Map<string, Blob>): void {
  Object.assign(env, { allowLocalModels: false, useBrowserCache: false, useWasmCache: false });
  env.fetch = async (address) => {
    const file = files.get(String(address).split('/resolve/main/')[1] ?? '');
    return file
      ? new Response(file, { headers: { 'content-length': String(file.size) } })
      : new Response(null, { status: 404 });
  };
}
