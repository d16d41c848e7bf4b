/** Imports a file under `packages`, from this checkout or from the one that `--baseline` names. */
export function load(path) {
  return import(`${process.env.BENCH_CHECKOUT}/packages/${path}`);
}
