import type { Decision } from "../model/capabilities.ts";

/** A field's value, or undefined when it is left out, with the reason. */
export interface Choice<Value = unknown> {
  readonly value?: Value;
  readonly reason: string;
  readonly warning?: string;
}

/** Notes the decision on a field and returns its value, so that a body and its explanation cannot differ. */
export type Decide = <Value>(subject: string, choice: Choice<Value>) => Value | undefined;

/** Makes a {@link Decide} that adds to a list. */
export function decideInto(decisions: Decision[]): Decide {
  return (subject, choice) => {
    decisions.push({ subject, sent: choice.value !== undefined, ...choice });
    return choice.value;
  };
}

/** Leaves out a field. When the user had set it, that comes with a warning. */
export function leftOut(reason: string, setting?: string | false): Choice<never> {
  return setting ? { reason, warning: `${setting} is set but ignored: ${reason}.` } : { reason };
}

/** The same choice with its value, if it has one, in a wire's own form. */
export function spelt<Value, Form>(choice: Choice<Value>, spell: (value: Value) => Form): Choice<Form> {
  const { value, ...rest } = choice;
  return value === undefined ? rest : { ...rest, value: spell(value) };
}

/** The decision on a field whose value is too long to repeat, such as the instructions. */
export function sizeDecision(subject: string, size: number, unit: string): Decision {
  return { subject, sent: size > 0, reason: size > 0 ? `${size} ${unit}` : "the request has none" };
}
