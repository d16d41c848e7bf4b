#!/usr/bin/env node
import { createChunkLoader } from "./chunk-loader.ts";
import { openCodeCache } from "./code-cache.ts";

/** The bundle's first chunk, which the build names. */
declare const RUN_CHUNK: string;

const args = process.argv.slice(2);
const load = createChunkLoader(__dirname, openCodeCache(args, process.env));
const { run } = load(RUN_CHUNK) as typeof import("./run.ts");
void run(args).then((code) => process.exit(code));
