import type { Middleware } from "@windlass/protocol";

/** One member of a middleware. */
export type Layer<Call, Result> = (call: Call, next: (call: Call) => Result) => Result;

/** The middleware that has a member, outermost first. */
export function having<Kind extends keyof Middleware>(
  middleware: readonly Middleware[] | undefined,
  kind: Kind,
): (Middleware & Required<Pick<Middleware, Kind>>)[] {
  return (middleware?.filter((one) => one[kind]) ?? []) as (Middleware & Required<Pick<Middleware, Kind>>)[];
}

/** Wraps a function in layers. A layer that calls `next` with no argument passes on what it got. */
export function wrap<Call, Result>(
  layers: readonly Layer<Call, Result>[],
  innermost: (call: Call) => Result,
): (call: Call) => Result {
  return layers.reduceRight<(call: Call) => Result>(
    (next, layer) => (call) => layer(call, (changed = call) => next(changed)),
    innermost,
  );
}
