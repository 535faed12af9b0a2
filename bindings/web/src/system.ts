/** The operating system, as the WebAssembly module sees it: a clock, randomness, and no files. */

const WASI_BAD_FILE = 8;
const WASI_NO_ENTRY = 44;

/** An import that we do not supply fails as its kind of function does. */
function refusal({ module, name }: WebAssembly.ModuleImportDescriptor): () => number {
  if (module === 'wasi_snapshot_preview1') return () => WASI_BAD_FILE;
  return name.startsWith('__syscall_') ? () => -WASI_NO_ENTRY : () => -1;
}

export function importsFor(
  compiled: WebAssembly.Module,
  memory: () => DataView<ArrayBuffer>,
  client: WebAssembly.ModuleImports,
): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {
    env: {
      ...client,
      emscripten_notify_memory_growth: () => undefined,
      getentropy(address: number, count: number) {
        crypto.getRandomValues(new Uint8Array(memory().buffer, address, count));
        return 0;
      },
    },
    wasi_snapshot_preview1: {
      clock_time_get(_clock: number, _precision: bigint, address: number) {
        memory().setBigUint64(address, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      environ_sizes_get(count: number, size: number) {
        memory().setUint32(count, 0, true);
        memory().setUint32(size, 0, true);
        return 0;
      },
      environ_get: () => 0,
      proc_exit() {
        throw new Error('it aborted');
      },
    },
  };
  for (const wanted of WebAssembly.Module.imports(compiled)) {
    (imports[wanted.module] ??= {})[wanted.name] ??= refusal(wanted);
  }
  return imports;
}
