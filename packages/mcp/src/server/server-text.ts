import { type SecretMask, truncateMiddle } from "@windlass/protocol";

/** What a server wrote, as one short line with no secrets and nothing that a terminal would act on. */
export function serverText(text: string, secrets: SecretMask): string {
  const short = truncateMiddle(secrets.text(text), { mode: "bytes", limit: 1000 });
  const { stripVTControlCharacters } = process.getBuiltinModule("node:util");
  return stripVTControlCharacters(short)
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, " ")
    .trim();
}
