import type { Tensor } from "./gguf-file.ts";
import { LOOP_TRIGGER, USER_TRIGGER } from "./scenes.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** The width of the attention head, which is also the most scenes that a model can hold. */
export const HEAD_WIDTH = 64;
/** The width of the feed-forward block, which is all zeros. */
export const FEED_FORWARD_WIDTH = 32;
/** With this base, RoPE's pair i turns 2^-i radians for each token. */
export const ROPE_BASE: number = 2 ** 32;

// Dimensions of the embedding.
const ONE = 0;
const IDLE = 1;
// Dimensions of the head. Pair 18 lowers a trigger's score by 0.5 for each token of distance; pairs 30 and 31 barely
// turn, so they carry constants.
const RECENCY = 36;
const BONUS = 60;
const IS_TRIGGER = 62;

type SetWeight = (row: number, column: number, value: number) => void;

/**
 * Every embedding is a constant plus a one-hot state. One attention head finds the latest trigger and writes its scene
 * into the residual. The output layer maps a scene to its first piece and, more strongly, a piece to the next.
 */
export function buildWeights({ tokens, script, eos }: Vocabulary): { tensors: Tensor[]; width: number } {
  if (script.length > HEAD_WIDTH) throw new Error(`A model holds at most ${HEAD_WIDTH} scenes.`);
  const states = script.reduce((count, scene) => count + 2 + scene.pieces.length, 2);
  const width = Math.ceil(states / HEAD_WIDTH) * HEAD_WIDTH;
  const tensors: Tensor[] = [];
  function matrix(name: string, columns: number, rows: number): SetWeight {
    const data = new Float32Array(columns * rows);
    tensors.push({ name: `${name}.weight`, dimensions: [columns, rows], data });
    return (row, column, value) => {
      data[row * columns + column] = value;
    };
  }
  function norm(name: string, value: number): void {
    tensors.push({ name: `${name}.weight`, dimensions: [width], data: new Float32Array(width).fill(value) });
  }

  const embed = matrix("token_embd", width, tokens.length);
  const output = matrix("output", width, tokens.length);
  const query = matrix("blk.0.attn_q", width, HEAD_WIDTH);
  const key = matrix("blk.0.attn_k", width, HEAD_WIDTH);
  const value = matrix("blk.0.attn_v", width, HEAD_WIDTH);
  const attended = matrix("blk.0.attn_output", HEAD_WIDTH, width);
  norm("blk.0.attn_norm", Math.sqrt(2 / width));
  norm("output_norm", Math.sqrt(3 / width));
  norm("blk.0.ffn_norm", 1);
  matrix("blk.0.ffn_gate", width, FEED_FORWARD_WIDTH);
  matrix("blk.0.ffn_up", width, FEED_FORWARD_WIDTH);
  matrix("blk.0.ffn_down", FEED_FORWARD_WIDTH, width);

  query(RECENCY + 1, ONE, 1024);
  query(BONUS, ONE, 8);
  query(IS_TRIGGER, ONE, 1024);
  const stateOf = tokens.map(() => IDLE);
  let nextState = 2;
  for (const [index, { trigger, marker, pieces }] of script.entries()) {
    const seen = nextState++;
    const scene = nextState++;
    const first = pieces[0] ?? eos;
    stateOf[marker] = seen;
    key(RECENCY, seen, 1024);
    key(IS_TRIGGER, seen, 1024);
    key(BONUS, seen, trigger === USER_TRIGGER ? 0 : 12);
    value(index, seen, 1);
    attended(scene, index, 1);
    output(first, scene, 40);
    for (const [at, piece] of pieces.entries()) {
      stateOf[piece] = nextState;
      output(pieces[at + 1] ?? (trigger === LOOP_TRIGGER ? first : eos), nextState++, 100);
    }
  }
  for (const [token, state] of stateOf.entries()) {
    embed(token, ONE, 1);
    embed(token, state, 1);
  }
  return { tensors, width };
}
