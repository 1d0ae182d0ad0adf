import { Failure } from '../failure';
import type { ModelRequest, Receipt, ToolSpec } from '../model';
import { oneLine } from '../text';
import { partialUsage } from '../usage';
import { findTool } from './tool-arguments';
import type { Turn } from './turn';

const ABOUT_SCHEMAS = /schema|grammar|parameters|declarations|\btools\W\d/i;
/** Gemini has all of its declarations in `tools[0]`. */
const POSITIONS = [/function_?declarations\W(\d+)/i, /\b(?:tools|functions)(?:[[./]|['"], ?)(\d+)/];

/** Where a tool from outside made the server refuse the request, a failure that names it and offers to switch it off. */
export async function namingRefusedTool(turn: Turn, request: ModelRequest, failure: Failure): Promise<Failure> {
  const { detail = '' } = failure.options;
  if (!isRefusal(failure) || !request.tools.some(({ isOutside }) => isOutside)) return failure;
  const spec =
    namedIn(detail, request.tools) ?? (ABOUT_SCHEMAS.test(detail) ? await findByTrial(turn, request) : undefined);
  const tool = spec?.isOutside && findTool((await turn.capabilities()).tools, spec.name);
  if (!tool) return failure;
  return new Failure(`The model’s server refused the tool ${oneLine(tool.name, 200)}.`, {
    detail,
    remedy: 'switch-off-tool',
    tool: tool.name,
  });
}

function isRefusal(error: unknown): boolean {
  return error instanceof Failure && !error.options.transient && !error.options.remedy && !error.options.isFinal;
}

function namedIn(words: string, specs: ToolSpec[]): ToolSpec | undefined {
  const names = new Set(words.match(/[\w-]+/g));
  const position = POSITIONS.map((pattern) => pattern.exec(words)?.[1]).find(Boolean);
  return specs.find(({ name }) => names.has(name)) ?? specs[Number(position)];
}

/** Some servers do not say which schema they mean. Halving the tools finds it in a few tiny requests. */
async function findByTrial(turn: Turn, { tools, effort }: ModelRequest): Promise<ToolSpec | undefined> {
  const isRefused = (some: ToolSpec[]) =>
    isRefusedBy(turn, { system: 'Say OK.', messages: [{ role: 'user', text: 'OK?' }], tools: some, effort });
  if (await isRefused([])) return undefined;
  let suspects = tools.filter(({ isOutside }) => isOutside);
  while (suspects.length > 1) {
    const half = suspects.slice(0, Math.ceil(suspects.length / 2));
    suspects = (await isRefused(half)) ? half : suspects.slice(half.length);
  }
  return (await isRefused(suspects)) ? suspects[0] : undefined;
}

async function isRefusedBy({ model, signal, record }: Turn, request: ModelRequest): Promise<boolean> {
  let receipt: Receipt = {};
  try {
    // The first event shows that it was accepted.
    for await (const _ of model.stream(request, signal, (reported) => (receipt = reported))) break;
    record({ type: 'spent', usage: partialUsage(receipt, model) });
    return false;
  } catch (error) {
    signal.throwIfAborted();
    return isRefusal(error);
  }
}
