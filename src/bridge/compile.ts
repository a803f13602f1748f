/** A module whose one function returns a vector constant. */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoKAQgAQQD9D/1iCw=='

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64)
  const bytes = new Uint8Array(text.length)
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i)
  return bytes
}

/** Compiles an embedded kernel, or says what stands in the way. */
export function compileKernel(base64: string, name: string): WebAssembly.Module {
  if (typeof WebAssembly === 'undefined') {
    throw new Error('clatter-physics needs WebAssembly, which this runtime lacks or has turned off.')
  }
  try {
    return new WebAssembly.Module(decode(base64))
  } catch (cause) {
    if (!WebAssembly.validate(decode(SIMD_PROBE))) {
      throw new Error(
        'clatter-physics needs WebAssembly SIMD, which this runtime lacks. ' +
          'Use Chrome 91, Firefox 89, Safari 16.4, Node 20 or later.',
        { cause },
      )
    }
    throw new Error(
      'clatter-physics was not allowed to compile its kernel. ' +
        "Under a Content Security Policy, add 'wasm-unsafe-eval' to script-src. " +
        `Where bytes cannot be compiled at all, load clatter-physics/${name}.wasm as a WebAssembly.Module ` +
        'and pass it to useKernelModule() before making a World.',
      { cause },
    )
  }
}
