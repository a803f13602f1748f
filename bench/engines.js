// `pkg` is a peer; an entry without one is a subpath of our own package. `wasm` is a file fetched beside the script.
// An `extra` engine is slower than another peer, and is timed only when --engines names it or is "all".
// A `threaded` engine can use more than one thread.
// A drop-in is compared with the engine that it `replaces`, and with no other.
const BOX2D_SIMD = {
  dim: 2,
  adapter: 'box2d3',
  pkg: 'box2d3-wasm',
  simd: true,
  threaded: true,
  browser: 'build/dist/es/deluxe/Box2D.deluxe.mjs',
  wasm: 'build/dist/es/deluxe/Box2D.deluxe.wasm',
}

export const ENGINES = [
  { name: 'matter-js', dim: 2, adapter: 'matter', pkg: 'matter-js', commonjs: true },
  { name: 'planck', extra: true, dim: 2, adapter: 'planck', pkg: 'planck' },
  { name: 'box2d3', extra: true, ...BOX2D_SIMD },
  { name: 'box2d3-heap', ...BOX2D_SIMD, heapRead: true },
  {
    name: 'box2d3-plain',
    dim: 2,
    adapter: 'box2d3',
    pkg: 'box2d3-wasm',
    extra: true,
    file: 'build/dist/es/compat/Box2D.compat.mjs',
    wasm: 'build/dist/es/compat/Box2D.compat.wasm',
  },
  { name: 'rapier2d', extra: true, dim: 2, adapter: 'rapier', pkg: '@dimforge/rapier2d-compat' },
  { name: 'rapier2d-simd', dim: 2, adapter: 'rapier', pkg: '@dimforge/rapier2d-simd-compat' },
  { name: 'clatter-2d', dim: 2, adapter: 'clatter2d', subpath: './2d', threaded: true },
  { name: 'clatter-matter', dim: 2, adapter: 'matter', subpath: './matter', replaces: 'matter-js' },

  {
    name: 'cannon-es',
    dim: 3,
    adapter: 'cannon',
    pkg: 'cannon-es',
    sweepAndPrune: true,
    lacks: ['mesh'],
    commonjs: true,
    browser: 'dist/cannon-es.js',
  },
  { name: 'crashcat', extra: true, dim: 3, adapter: 'crashcat', pkg: 'crashcat' },
  { name: 'rapier3d', extra: true, dim: 3, adapter: 'rapier', pkg: '@dimforge/rapier3d-compat' },
  { name: 'rapier3d-simd', dim: 3, adapter: 'rapier', pkg: '@dimforge/rapier3d-simd-compat' },
  {
    name: 'jolt',
    extra: true,
    dim: 3,
    adapter: 'jolt',
    pkg: 'jolt-physics',
    subpath: './wasm',
    wasm: 'dist/jolt-physics.wasm.wasm',
  },
  {
    name: 'jolt-simd',
    dim: 3,
    adapter: 'jolt',
    pkg: 'jolt-physics',
    subpath: './wasm-multithread',
    threaded: true,
    wasm: 'dist/jolt-physics.multithread.wasm.wasm',
  },
  { name: 'havok', dim: 3, adapter: 'havok', pkg: '@babylonjs/havok', wasm: 'lib/esm/HavokPhysics.wasm' },
  { name: 'clatter-3d', dim: 3, adapter: 'cannon', subpath: './3d', threaded: true },
  {
    name: 'clatter-cannon',
    dim: 3,
    adapter: 'cannon',
    subpath: './cannon',
    replaces: 'cannon-es',
    sweepAndPrune: true,
  },
  { name: 'clatter-rapier', dim: 3, adapter: 'rapier', subpath: './rapier3d', replaces: 'rapier3d-simd' },
]
