/**
 * A version 7 UUID, which sorts by time. It has to be unique, not secret, so it does without `node:crypto` and the
 * milliseconds that loading it adds to every start.
 */
export function newSessionId(): string {
  const time = Date.now().toString(16).padStart(12, "0");
  const random = "7xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (slot) =>
    Math.floor(slot === "x" ? Math.random() * 16 : 8 + Math.random() * 4).toString(16),
  );
  return `${time.slice(0, 8)}-${time.slice(8)}-${random}`;
}
