import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { build } from 'vite'
import { packKernel } from '../../tools/kernel/pack.js'
import { ENTRIES } from '../../tools/package/entries.js'
import { openPage } from '../browser/support.js'
import { assertPrints, BUNDLERS, html, MODULE_PAGE, openBundled, openViteServer } from './pages.js'
import { createGame, MANIFEST, PROGRAMS, TARBALL, tool, withoutImports } from './support.js'

const read = (...path) => readFileSync(join(...path), 'utf8')
const { name } = MANIFEST

const project = createGame('three', '@types/three')
const { installed } = project
const filesIn = (folder, pattern) =>
  readdirSync(join(installed, folder), { recursive: true })
    .filter((file) => pattern.test(file))
    .map((file) => join(installed, folder, file))

for (const { entry, code, output } of PROGRAMS) {
  describe(`the README's ${entry} program runs`, () => {
    test('in Node, by import', () => assert.equal(project.node('main.mjs', code), output))

    test('in Node, by require', () => {
      assert.equal(
        project.node(
          'main.cjs',
          withoutImports(code, (name) => `require('${name}')`),
        ),
        output,
      )
    })

    test('in a worker thread', () => {
      project.write({ 'worker.mjs': code })
      const main = `import { Worker } from 'node:worker_threads'\nnew Worker('./worker.mjs')`
      assert.equal(project.node('main.mjs', main), output)
    })

    for (const bundler of Object.keys(BUNDLERS)) {
      test(`built by ${bundler} with no configuration`, async (t) => {
        project.write({ 'main.js': code })
        await assertPrints(await openBundled(t, bundler, project.folder), output)
      })
    }

    test("on Vite's development server", async (t) => {
      project.write({ 'main.js': code })
      await assertPrints(await openViteServer(t, project.folder), output)
    })

    test('in a web worker', async (t) => {
      project.write({
        'index.html': MODULE_PAGE,
        'worker.js': `console.log = (...values) => postMessage(values)\n${code}`,
        'main.js': `new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).onmessage = ({ data }) => console.log(...data)`,
      })
      await build({ root: project.folder, logLevel: 'error' })
      await assertPrints(await openPage(t, { folder: join(project.folder, 'dist') }), output)
    })

    test('from a script tag', async (t) => {
      const program = withoutImports(code, () => ENTRIES.find(({ name }) => name === entry).global)
      const files = {
        '/index.html': html(`<script src="dist/script/${entry}.js"></script><script>${program}</script>`),
      }
      await assertPrints(await openPage(t, { folder: installed, files }), output)
    })
  })
}

test('the drop-ins and the canvas drawing work from script tags', async (t) => {
  const tags = ['2d', 'canvas', 'cannon', 'matter', 'rapier3d'].map(
    (entry) => `<script src="dist/script/${entry}.js"></script>`,
  )
  const program = `
    const world = new Clatter2D.World()
    world.addBody(new Clatter2D.Body({ mass: 1, shape: new Clatter2D.Circle(1) }))
    const context = document.createElement('canvas').getContext('2d')
    ClatterCanvas.drawWorld(context, world)
    console.log(context.getImageData(150, 70, 1, 1).data[3] > 0)
    new CANNON.World().step(1 / 60)
    Matter.Engine.update(Matter.Engine.create(), 16)
    console.log(CANNON.Body.name, 'default' in Matter)
    RAPIER.init().then(() => {
      const space = new RAPIER.World({ x: 0, y: -60, z: 0 })
      const ball = space.createRigidBody(RAPIER.RigidBodyDesc.dynamic())
      space.createCollider(RAPIER.ColliderDesc.ball(1), ball)
      space.step()
      console.log(ball.linvel().y.toFixed(3))
    })`
  const files = { '/index.html': html(`${tags.join('')}<script>${program}</script>`) }
  await assertPrints(await openPage(t, { folder: installed, files }), 'true\nBody false\n-1.000')
})

for (const [extension, load] of [
  ['mjs', 'await import'],
  ['cjs', 'require'],
]) {
  test(`classes keep their names, and are shared between entry points (${extension})`, () => {
    const program = `
      const entries = [${['3d', 'cannon', '2d'].map((entry) => `${load}('${name}/${entry}')`)}]
      const [space, cannon, plane] = entries
      const misnamed = entries.flatMap(Object.entries).filter(([key, value]) => typeof value === 'function' && value.name !== key)
      console.log(space.Vec3 === cannon.Vec3, space.Material === plane.Material, misnamed.map(([key]) => key))`
    assert.equal(project.node(`main.${extension}`, program), 'true true []')
  })
}

/** What needs the kernel first. /phaser shares its engine with /matter. */
const STARTS = {
  matter: 'api.Engine.update(api.Engine.create(), 16)',
  rapier3d: 'new api.World({ x: 0, y: -10, z: 0 }).step()',
  phaser: `{ const { Engine } = require('${name}/matter'); Engine.update(Engine.create(), 16) }`,
}

for (const { name: entry, dimension } of ENTRIES.filter(({ folder }) => !/^(draw|threads)/.test(folder))) {
  const start = STARTS[entry] ?? 'new api.World().step(1 / 60)'

  test(`where bytes may not be compiled, /${entry} has the function and the file that its error names`, () => {
    const program = `
      const api = require('${name}/${entry}')
      const { Module } = WebAssembly
      WebAssembly.Module = new Proxy(Module, { construct() { throw new WebAssembly.CompileError('refused') } })
      try {
        ${start}
      } catch ({ message }) {
        const [, file, call] = message.match(/load (\\S+) .* pass it to (\\w+)/)
        api[call](new Module(require('fs').readFileSync(require.resolve(file))))
        ${start}
        import('${name}/${entry}').then((namespace) => console.log(file, typeof namespace[call]))
      }`
    assert.equal(project.node('main.cjs', program), `${name}/kernel-${dimension}.wasm function`)
  })
}

test('every script is ASCII', () => {
  for (const file of filesIn('dist', /\.[cm]?js$/))
    assert.equal(read(file).match(/.{0,40}[^\0-\x7f]/)?.[0], undefined, file)
})

for (const charset of ['gbk', 'big5']) {
  test(`the script builds run on a page in ${charset}`, async (t) => {
    const scripts = ENTRIES.filter(({ global }) => global)
    const tags = scripts.map((entry) => `<script src="dist/script/${entry.name}.js"></script>`)
    const program = `
      for (const { World } of [Clatter2D, Clatter3D, CANNON]) new World().step(1 / 60)
      Matter.Engine.update(Matter.Engine.create(), 16)
      console.log(document.characterSet.toLowerCase(), typeof ClatterCanvas.drawWorld, typeof Matter.useKernelModule)`
    const files = { '/index.html': html(`<meta charset="${charset}">${tags.join('')}<script>${program}</script>`) }
    // No charset in the header, so the scripts are read in the page's.
    const page = await openPage(t, { folder: installed, files, headers: { 'content-type': 'text/html' } })
    await assertPrints(page, `${charset} function function`)
  })
}

for (const [entry, vector] of [
  ['2d', 'Vec2'],
  ['3d', 'Vec3'],
  ['cannon', 'Vec3'],
]) {
  for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
    test(`${vector} alone from /${entry} is under 10 kB by ${bundler}`, async (t) => {
      project.write({
        'main.js': `import { ${vector} } from '${name}/${entry}'\nconsole.log(new ${vector}(3, 4).length())`,
      })
      const code = await bundle(project.folder)
      const { length } = gzipSync(code)
      t.diagnostic(`${length} bytes gzipped`)
      assert.ok(length < 10_000, `${length} bytes`)
      assert.equal(project.node('bundle.mjs', code), '5')
    })
  }
}

test('a bundle of one dimension carries one kernel, the shipped .wasm file', async () => {
  const kernels = ['2d', '3d'].map(
    (entry) => packKernel(readFileSync(join(installed, `dist/kernel-${entry}.wasm`))).code,
  )
  for (const [entry, expected] of [
    ['2d', [true, false]],
    ['matter', [true, false]],
    ['phaser', [true, false]],
    ['3d', [false, true]],
    ['cannon', [false, true]],
    ['rapier3d', [false, true]],
  ]) {
    project.write({ 'index.html': MODULE_PAGE, 'main.js': `import * as all from '${name}/${entry}'\nwindow.all = all` })
    const { output } = await build({ root: project.folder, logLevel: 'error', build: { write: false } })
    assert.deepEqual(
      kernels.map((kernel) => output[0].code.includes(kernel)),
      expected,
      entry,
    )
  }
})

test('the output has no run-time enums, and no lowered private fields', () => {
  for (const file of filesIn('dist/esm', /\.js$/)) {
    assert.equal(read(file).match(/\b[A-Z]\w*Field\["|classPrivateField/)?.[0], undefined, file)
  }
})

test('no module imports another only for its effects, which `sideEffects: false` denies', () => {
  for (const file of filesIn('dist/esm', /\.js$/)) assert.doesNotMatch(read(file), /^import ["']/m, file)
})

test('the types stand alone and leave out the bridge', () => {
  const imports = ENTRIES.map((entry, i) => `export * as entry${i} from '${name}/${entry.name}'`)
  // three.js has types for `import` only.
  project.write({
    'types.mts': imports.join('\n'),
    'types.cts': imports.filter((line) => !line.includes('three')).join('\n'),
  })
  project.run(tool('tsc'), '--noEmit', '--strict', '--module', 'node16', '--target', 'es2022', 'types.mts', 'types.cts')
  const files = readdirSync(join(installed, 'dist/esm/types'), { recursive: true })
  assert.deepEqual(
    files.filter((file) => file.includes('bridge')),
    [],
  )
})

test('publint and are-the-types-wrong are clean', () => {
  project.run(tool('publint'), 'run', TARBALL, '--strict')
  project.run(tool('attw'), TARBALL, '--exclude-entrypoints', 'kernel-2d.wasm', 'kernel-3d.wasm')
})
