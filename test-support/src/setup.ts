import fc from "fast-check";

// Property tests repeat exactly from run to run. WINDLASS_SEED tries other cases.
fc.configureGlobal({ seed: Number(process.env.WINDLASS_SEED ?? 1) });
