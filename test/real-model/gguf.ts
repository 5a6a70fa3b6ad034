// The GGUF file format, version 3: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md
import { open } from 'node:fs/promises';

export type Field = { type: number; bytes: Buffer };

export interface Tensor {
  name: string;
  /** Rows first, as PyTorch has it. */
  shape: number[];
  type: keyof typeof TENSOR_TYPES;
  read(): Promise<Buffer>;
}

const TENSOR_TYPES = { F32: { id: 0, bytes: 4 }, BF16: { id: 30, bytes: 2 } };
const ALIGNMENT = 32;

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const padding = (length: number) => Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);

export const count = (value: number): Field => ({ type: 4, bytes: u32(value) });
export const integer = (value: number): Field => ({ type: 5, bytes: u32(value) });
export const real = (value: number): Field => ({
  type: 6,
  bytes: Buffer.from(Float32Array.of(value).buffer),
});
export const flag = (value: boolean): Field => ({ type: 7, bytes: Buffer.of(Number(value)) });

export function text(value: string): Field {
  return { type: 8, bytes: Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]) };
}

export function list(items: Field[]): Field {
  const bytes = items.map((item) => item.bytes);
  return { type: 9, bytes: Buffer.concat([u32(items[0].type), u64(items.length), ...bytes]) };
}

/** Holds one tensor in memory at a time. */
export async function writeGguf(path: string, fields: Record<string, Field>, tensors: Tensor[]) {
  const parts: Buffer[] = [Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(Object.keys(fields).length)];
  for (const [key, { type, bytes }] of Object.entries(fields)) parts.push(text(key).bytes, u32(type), bytes);
  let offset = 0;
  for (const { name, shape, type } of tensors) {
    const { id, bytes } = TENSOR_TYPES[type];
    parts.push(text(name).bytes, u32(shape.length), ...shape.toReversed().map(u64), u32(id), u64(offset));
    const size = shape.reduce((product, length) => product * length, bytes);
    offset += size + padding(size).length;
  }

  const file = await open(path, 'w');
  const append = async (data: Buffer) => {
    await file.writeFile(data);
    await file.writeFile(padding(data.length));
  };
  try {
    await append(Buffer.concat(parts));
    for (const tensor of tensors) await append(await tensor.read());
  } finally {
    await file.close();
  }
}
