import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Schema from '../../node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx';
import { root } from '../../scripts/lib/paths.mjs';

// The package ships these classes, but does not export them.
const SCHEMA = './node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js';
const { onnx } = createRequire(join(root, 'package.json'))(SCHEMA) as typeof Schema;
const { FLOAT, INT64 } = onnx.TensorProto.DataType;

/** So far above the other logits that no temperature or penalty picks another token. */
const CERTAIN = 1000;
/** Just under 4 GiB of floats: a size that 32-bit WebAssembly can ask for, and never get. */
const TOO_MANY_FLOATS = 2 ** 30 - 2 ** 16;

/** A causal language model in which token `i` is always followed by `next[i]`. */
export function lookupGraph(next: number[], exhaustsMemory: boolean): Uint8Array {
  const cache = (length: string) => ['batch_size', 1, length, 1];
  const graph = {
    name: 'lookup',
    input: [
      value('input_ids', INT64, ['batch_size', 'sequence_length']),
      value('attention_mask', INT64, ['batch_size', 'total_sequence_length']),
      value('position_ids', INT64, ['batch_size', 'sequence_length']),
      value('past_key_values.0.key', FLOAT, cache('past_sequence_length')),
      value('past_key_values.0.value', FLOAT, cache('past_sequence_length')),
    ],
    output: [
      value('logits', FLOAT, ['batch_size', 'sequence_length', next.length]),
      value('present.0.key', FLOAT, cache('total_sequence_length')),
      value('present.0.value', FLOAT, cache('total_sequence_length')),
    ],
    initializer: [
      integers('next', next),
      integers('vocabulary', [...next.keys()]),
      integers('last_axis', [-1]),
      integers('cache_axes', [1, 3]),
      { name: 'certain', dataType: FLOAT, floatData: [CERTAIN] },
      ...(exhaustsMemory ? [integers('too_many', [TOO_MANY_FLOATS])] : []),
    ],
    node: [
      ...(exhaustsMemory ? hugeAllocation() : [node('Identity', ['certain'], 'scale')]),
      node('Gather', ['next', 'input_ids'], 'chosen'),
      node('Unsqueeze', ['chosen', 'last_axis'], 'chosen_column'),
      node('Equal', ['chosen_column', 'vocabulary'], 'is_chosen'),
      node('Cast', ['is_chosen'], 'one_hot', { to: FLOAT }),
      node('Mul', ['one_hot', 'scale'], 'logits'),
      ...asCacheEntries('position_ids', 'keys'),
      ...asCacheEntries('input_ids', 'values'),
      ...asCacheEntries('attention_mask', 'mask'),
      node('Concat', ['past_key_values.0.key', 'keys'], 'present.0.key', { axis: 2 }),
      node('Concat', ['past_key_values.0.value', 'values'], 'all_values', { axis: 2 }),
      // Fails, as real attention does, when the mask and the cache differ in length.
      node('Mul', ['all_values', 'mask'], 'present.0.value'),
    ],
  };
  return onnx.ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish();
}

/** Its size depends on an input, so that it happens in a run, and not while the model loads. */
function hugeAllocation(): Schema.onnx.INodeProto[] {
  return [
    node('Shape', ['input_ids'], 'batch', { end: 1 }),
    node('Mul', ['batch', 'too_many'], 'huge_shape'),
    node('Expand', ['certain', 'huge_shape'], 'huge'),
    node('ReduceMax', ['huge'], 'scale'),
  ];
}

function asCacheEntries(input: string, output: string): Schema.onnx.INodeProto[] {
  return [
    node('Cast', [input], `${output}_flat`, { to: FLOAT }),
    node('Unsqueeze', [`${output}_flat`, 'cache_axes'], output),
  ];
}

function node(opType: string, input: string[], output: string, attributes: Record<string, number> = {}) {
  const type = onnx.AttributeProto.AttributeType.INT;
  const attribute = Object.entries(attributes).map(([name, i]) => ({ name, type, i }));
  return { name: output, opType, input, output: [output], attribute };
}

function value(name: string, elemType: number, shape: (string | number)[]): Schema.onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'string' ? { dimParam: size } : { dimValue: size }));
  return { name, type: { tensorType: { elemType, shape: { dim } } } };
}

function integers(name: string, int64Data: number[]): Schema.onnx.ITensorProto {
  return { name, dataType: INT64, dims: [int64Data.length], int64Data };
}
