const VOLATILE =
  /^(Chunk ID:|Wall time:?|Original token count:|Process running with session ID) .*$|"(chunk_id|wall_time_seconds)": ?[^,}]+/gm;

/** A result without the timings and ids that Windlass's own tools put in it, which differ on every run. */
export function withoutVolatile(text: string): string {
  return text.replace(VOLATILE, "");
}
