// Turns SmolLM3's published files into a GGUF file. llama.cpp's own converter needs PyTorch and is not in its
// packages, and Ollama's does not know this architecture.
import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { JINJA_TEMPLATE } from './chat-template';
import { count, flag, integer, list, real, text, writeGguf, type Tensor } from './gguf';

const WEIGHTS = ['model-00001-of-00002.safetensors', 'model-00002-of-00002.safetensors'];
export const SOURCE_FILES = ['config.json', 'tokenizer.json', ...WEIGHTS];

const TENSOR_NAMES = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  q_proj: 'attn_q',
  k_proj: 'attn_k',
  v_proj: 'attn_v',
  o_proj: 'attn_output',
  post_attention_layernorm: 'ffn_norm',
  gate_proj: 'ffn_gate',
  up_proj: 'ffn_up',
  down_proj: 'ffn_down',
};
const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4 };

export async function convert(folder: string, target: string) {
  const json = async (name: string) => JSON.parse(await readFile(join(folder, name), 'utf8'));
  const config = await json('config.json');
  const heads = { attn_q: config.num_attention_heads, attn_k: config.num_key_value_heads };
  const tensors = await Promise.all(WEIGHTS.map((name) => tensorsIn(join(folder, name), heads)));
  const fields = {
    'general.architecture': text('smollm3'),
    'smollm3.block_count': count(config.num_hidden_layers),
    'smollm3.context_length': count(config.max_position_embeddings),
    'smollm3.embedding_length': count(config.hidden_size),
    'smollm3.feed_forward_length': count(config.intermediate_size),
    'smollm3.attention.head_count': count(heads.attn_q),
    'smollm3.attention.head_count_kv': count(heads.attn_k),
    'smollm3.attention.layer_norm_rms_epsilon': real(config.rms_norm_eps),
    'smollm3.rope.freq_base': real(config.rope_theta),
    ...vocabularyOf(await json('tokenizer.json')),
    'tokenizer.ggml.eos_token_id': count(config.eos_token_id),
    'tokenizer.ggml.add_bos_token': flag(false),
    'tokenizer.chat_template': text(JINJA_TEMPLATE),
  };
  await writeGguf(target, fields, tensors.flat());
}

function vocabularyOf({ model, added_tokens: added }) {
  const tokens: [string, number][] = [];
  for (const [token, id] of Object.entries<number>(model.vocab)) tokens[id] = [token, TOKEN_TYPES.normal];
  for (const { id, content, special } of added)
    tokens[id] = [content, special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined];
  return {
    'tokenizer.ggml.model': text('gpt2'),
    'tokenizer.ggml.pre': text('llama-bpe'),
    'tokenizer.ggml.tokens': list(tokens.map(([token]) => text(token))),
    'tokenizer.ggml.token_type': list(tokens.map(([, type]) => integer(type))),
    'tokenizer.ggml.merges': list(model.merges.map((pair: string[]) => text(pair.join(' ')))),
  };
}

async function tensorsIn(path: string, heads: Record<string, number>): Promise<Tensor[]> {
  const headerLength = Number((await bytesAt(path, 0, 8)).readBigUInt64LE());
  const { __metadata__, ...entries } = JSON.parse(String(await bytesAt(path, 8, headerLength)));
  return Object.keys(entries).map((key) => {
    const { dtype, shape, data_offsets: offsets } = entries[key];
    const [, layer, part] = /^model\.(?:layers\.(\d+)\.)?(?:\w+\.)?(\w+)\.weight$/.exec(key) ?? [];
    const name = TENSOR_NAMES[part];
    if (!name || dtype !== 'BF16') throw new Error(`${path} holds a tensor that SmolLM3 should not: ${key}.`);
    const isVector = shape.length === 1;
    const read = async () => {
      const data = await bytesAt(path, 8 + headerLength + offsets[0], offsets[1] - offsets[0]);
      if (isVector) return widened(data);
      return heads[name] ? interleaved(data, shape[0], heads[name]) : data;
    };
    return {
      name: `${layer ? `blk.${layer}.` : ''}${name}.weight`,
      shape,
      type: isVector ? 'F32' : 'BF16',
      read,
    };
  });
}

async function bytesAt(path: string, position: number, length: number) {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
    if (bytesRead < length) throw new Error(`${path} is cut short; delete it and try again.`);
    return buffer;
  } finally {
    await file.close();
  }
}

/** A bfloat16 is the upper half of a float32. */
function widened(data: Buffer) {
  return Buffer.from(Uint32Array.from(new Uint16Array(data.buffer), (half) => half << 16).buffer);
}

/** Transformers rotates the two halves of each head against each other, and llama.cpp rotates neighbouring rows. */
function interleaved(data: Buffer, rows: number, heads: number) {
  const [rowBytes, headRows] = [data.length / rows, rows / heads];
  const reordered = Array.from({ length: rows }, (_, row) => {
    const inHead = row % headRows;
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headRows / 2);
    return data.subarray(from * rowBytes, (from + 1) * rowBytes);
  });
  return Buffer.concat(reordered);
}
