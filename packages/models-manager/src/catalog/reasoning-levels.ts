import type { ModelInfo } from "@windlass/protocol";

const DESCRIPTIONS = new Map([
  ["none", "Answers without reasoning"],
  ["minimal", "Barely reasons, for the quickest answers"],
  ["low", "Quick, for simple changes"],
  ["medium", "Balanced, for everyday work"],
  ["high", "Thorough, for hard problems"],
  ["xhigh", "Slower and more thorough still"],
  ["max", "As much reasoning as the model allows"],
  ["ultra", "The level that the model sets for its largest tasks"],
]);

/** Describes these efforts and orders them from least to most. Unknown ones come first, so that none is taken for the highest. */
export function reasoningLevels(efforts: readonly string[]): ModelInfo["supported_reasoning_levels"] {
  const order = [...DESCRIPTIONS.keys()];
  return efforts
    .toSorted((a, b) => order.indexOf(a) - order.indexOf(b))
    .map((effort) => ({ effort, description: DESCRIPTIONS.get(effort) ?? "" }));
}
