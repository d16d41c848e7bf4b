import type { Scenes } from "./scenes.ts";

/** One scene as token ids: the trigger's token, and the tokens that spell the reply. */
export interface ScriptedScene {
  readonly trigger: string;
  readonly marker: number;
  readonly pieces: readonly number[];
}

/** A GPT-2 style tokenizer, and the scenes in its tokens. */
export interface Vocabulary {
  readonly tokens: readonly string[];
  readonly types: readonly number[];
  /** The loader insists on at least one merge. */
  readonly merge: string;
  readonly bos: number;
  readonly eos: number;
  readonly script: readonly ScriptedScene[];
}

const NORMAL = 1;
const CONTROL = 3;
const USER_DEFINED = 4;

/** The character that stands for each byte in GPT-2's spelling. */
function byteCharacters(): string[] {
  let spare = 256;
  const printable = (byte: number): boolean => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(printable(byte) ? byte : spare++));
}

/** Cuts a reply into pieces that occur nowhere else, so that each piece has exactly one successor. */
function cut(reply: string, characters: readonly string[], tokens: readonly string[]): string[] {
  const pieces: string[] = [];
  const taken = (piece: string): boolean => tokens.includes(piece) || pieces.includes(piece);
  let piece = "";
  for (const byte of Buffer.from(reply)) {
    piece += characters[byte];
    if (piece.length < 5 || taken(piece)) continue;
    pieces.push(piece);
    piece = "";
  }
  while (piece && taken(piece)) {
    if (pieces.length === 0) throw new Error(`This reply is too short, or repeats another: ${reply}`);
    piece = pieces.pop() + piece;
  }
  return piece ? [...pieces, piece] : pieces;
}

/** The 256 bytes, the control tokens, then each trigger and its reply. A prompt costs one token for each byte. */
export function buildVocabulary(scenes: Scenes): Vocabulary {
  const characters = byteCharacters();
  const tokens: string[] = [];
  const types: number[] = [];
  function add(text: string, type: number): number {
    types.push(type);
    return tokens.push(text) - 1;
  }
  for (const character of characters) add(character, NORMAL);
  const zero = characters[0];
  add(`${zero}${zero}`, NORMAL);
  const bos = add("<|endoftext|>", CONTROL);
  add("<|im_start|>", CONTROL);
  const eos = add("<|im_end|>", CONTROL);
  const script = Object.entries(scenes).map(([trigger, reply]) => ({
    trigger,
    marker: add(trigger, USER_DEFINED),
    pieces: cut(reply, characters, tokens).map((piece) => add(piece, NORMAL)),
  }));
  return { tokens, types, merge: `${zero} ${zero}`, bos, eos, script };
}
