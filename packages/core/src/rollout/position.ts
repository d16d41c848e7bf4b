/** The `seq` that a stored record states. The header, records of format 1 and damaged lines have none. */
export function seqOf(value: unknown): number | undefined {
  const seq = (value as { seq?: unknown } | null | undefined)?.seq;
  return Number.isSafeInteger(seq) ? (seq as number) : undefined;
}

/** The position that follows a stored value, which is at `position` unless it names its own. */
export function positionAfter(position: number, value: unknown): number {
  return (seqOf(value) ?? position) + 1;
}
