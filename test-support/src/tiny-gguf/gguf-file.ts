/** A tensor of 32-bit floats, whose size in bytes is a multiple of 32. */
export interface Tensor {
  readonly name: string;
  readonly dimensions: readonly number[];
  readonly data: Float32Array;
}

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const list = (type: number, items: Buffer[]): Buffer[] => [u32(9), u32(type), u64(items.length), ...items];

/** Encoders of metadata values: a type tag, then the value. */
export const field = {
  uint: (value: number): Buffer[] => [u32(4), u32(value)],
  float: (value: number): Buffer[] => [u32(6), Buffer.from(Float32Array.of(value).buffer)],
  bool: (value: boolean): Buffer[] => [u32(7), Buffer.of(Number(value))],
  string: (value: string): Buffer[] => [u32(8), text(value)],
  ints: (values: readonly number[]): Buffer[] => list(5, values.map(u32)),
  strings: (values: readonly string[]): Buffer[] => list(8, values.map(text)),
};

/** A GGUF version 3 file, little-endian, with its tensors aligned to 32 bytes. */
export function encodeGguf(metadata: Record<string, Buffer[]>, tensors: readonly Tensor[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length)];
  for (const [key, value] of entries) parts.push(text(key), ...value);
  let offset = 0;
  for (const { name, dimensions, data } of tensors) {
    parts.push(text(name), u32(dimensions.length), ...dimensions.map(u64), u32(0), u64(offset));
    offset += data.byteLength;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([
    header,
    Buffer.alloc(-header.length & 31),
    ...tensors.map(({ data }) => Buffer.from(data.buffer)),
  ]);
}
