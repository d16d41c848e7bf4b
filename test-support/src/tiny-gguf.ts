import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeGguf, field } from "./tiny-gguf/gguf-file.ts";
import { DEFAULT_SCENES, type Scenes } from "./tiny-gguf/scenes.ts";
import { GO_TEMPLATE, JINJA_TEMPLATE } from "./tiny-gguf/templates.ts";
import { buildVocabulary } from "./tiny-gguf/vocabulary.ts";
import { buildWeights, FEED_FORWARD_WIDTH, HEAD_WIDTH, ROPE_BASE } from "./tiny-gguf/weights.ts";

export { type Scenes, toolCall } from "./tiny-gguf/scenes.ts";

/** The window that the model claims to be trained for. */
export const TRAINED_CONTEXT = 32_768;

/**
 * Writes `tiny.gguf` and an Ollama `Modelfile` into a folder. The model's weights recite scripted replies, so a real
 * server runs its real template, tokenizer, tool-call parser and stream encoder with no trained model. A prompt costs
 * one token for each byte, four times the usual estimate.
 */
export function writeTinyModel(folder: string, scenes: Scenes = {}): { gguf: string; modelfile: string } {
  const vocabulary = buildVocabulary({ ...DEFAULT_SCENES, ...scenes });
  const { tensors, width } = buildWeights(vocabulary);
  const metadata = {
    "general.architecture": field.string("llama"),
    "general.name": field.string("tiny"),
    "general.file_type": field.uint(0),
    "llama.context_length": field.uint(TRAINED_CONTEXT),
    "llama.embedding_length": field.uint(width),
    "llama.block_count": field.uint(1),
    "llama.feed_forward_length": field.uint(FEED_FORWARD_WIDTH),
    "llama.attention.head_count": field.uint(1),
    "llama.attention.head_count_kv": field.uint(1),
    "llama.attention.key_length": field.uint(HEAD_WIDTH),
    "llama.attention.value_length": field.uint(HEAD_WIDTH),
    "llama.attention.layer_norm_rms_epsilon": field.float(1e-9),
    "llama.rope.dimension_count": field.uint(HEAD_WIDTH),
    "llama.rope.freq_base": field.float(ROPE_BASE),
    "llama.vocab_size": field.uint(vocabulary.tokens.length),
    "tokenizer.ggml.model": field.string("gpt2"),
    "tokenizer.ggml.pre": field.string("gpt-2"),
    "tokenizer.ggml.tokens": field.strings(vocabulary.tokens),
    "tokenizer.ggml.token_type": field.ints(vocabulary.types),
    "tokenizer.ggml.merges": field.strings([vocabulary.merge]),
    "tokenizer.ggml.bos_token_id": field.uint(vocabulary.bos),
    "tokenizer.ggml.eos_token_id": field.uint(vocabulary.eos),
    "tokenizer.ggml.add_bos_token": field.bool(false),
    "tokenizer.chat_template": field.string(JINJA_TEMPLATE),
  };
  const gguf = join(folder, "tiny.gguf");
  const modelfile = join(folder, "Modelfile");
  mkdirSync(folder, { recursive: true });
  writeFileSync(gguf, encodeGguf(metadata, tensors));
  writeFileSync(modelfile, `FROM ./tiny.gguf\nTEMPLATE """${GO_TEMPLATE}"""\nPARAMETER num_thread 1\n`);
  return { gguf, modelfile };
}
