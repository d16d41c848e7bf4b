import { readdirSync } from "node:fs";
import { errorCode } from "./file-system.ts";

/** The name of a transaction's journal, with its id and its phase. */
export const JOURNAL_NAME = /^\.windlass-patch-([\da-f-]{36})\.(staging|applying|done)$/;

/** The names of the journals in a folder. This file loads at every start, and the rest only if there is one. */
export function findJournals(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => JOURNAL_NAME.test(name));
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "EACCES") return [];
    throw error;
  }
}
