// Runs the nodeunit tests of the cannon 0.6.2 npm package against the module. Only those that pass on cannon-es count.
import assert from 'node:assert'
import { readdirSync } from 'node:fs'
import { basename } from 'node:path'
import { withOldNames } from './lib/cannon.js'
import { brief, clientPath, library, loadCommonJs, options, original, read, reporter } from './lib/env.js'

const EXCLUDED = {
  'Narrowphase.sphereSphere': 'calls a per-shape-pair routine after setting its scratch state',
  'Narrowphase.sphereHeightfield': 'calls a per-shape-pair routine after setting its scratch state',
  'ConvexPolyhedron.clipFaceAgainstPlane': 'SAT clipping routine',
  'ConvexPolyhedron.clipFaceAgainstHull': 'SAT clipping routine',
  'ConvexPolyhedron.clipAgainstHull': 'SAT clipping routine',
  'ConvexPolyhedron.testSepAxis': 'SAT routine',
  'ConvexPolyhedron.findSepAxis': 'SAT routine',
  'ConvexPolyhedron.project': 'SAT routine',
  'Trimesh.updateTree.scaled': 'asserts the layout of the internal octree',
  'RaycastVehicle.getVehicleAxisWorld': 'private in cannon-es',
}

const flatten = (group, prefix) =>
  Object.entries(group).flatMap(([key, value]) =>
    typeof value === 'function' ? [[`${prefix}.${key}`, value]] : flatten(value, `${prefix}.${key}`),
  )

/** Runs one file with `require('../src/x/Name')` giving `lib.Name`. Returns a Map of test name to problem. */
function runFile(file, lib) {
  const source = read(clientPath('cannon/test', file))
  const classOf = (path) => lib[basename(path).replace(/^./, (c) => c.toUpperCase())] ?? {}
  const replaced = Object.fromEntries(
    [...source.matchAll(/require\(["'](\.\.\/src\/[^"']*)/g)].map(([, path]) => [path, classOf(path)]),
  )
  const run = (body) => {
    let done = false
    const { ok, equal, notEqual, deepEqual, strictEqual, throws } = assert
    try {
      body({
        ok,
        equal,
        equals: equal,
        notEqual,
        deepEqual,
        strictEqual,
        throws,
        expect() {},
        done: () => (done = true),
      })
      return done ? undefined : 'did not finish'
    } catch (error) {
      return brief(error)
    }
  }
  return new Map(
    flatten(loadCommonJs(source, replaced), basename(file, '.js')).map(([name, body]) => [name, run(body)]),
  )
}

const settings = options()
const report = reporter(settings)
console.log = console.warn = console.error = () => {}
const reference = withOldNames(original('cannon'))
const subject = await library('cannon', settings.product)
  .then(withOldNames)
  .catch((error) => report.record('cannon', `does not load: ${brief(error)}`))

for (const file of subject ? readdirSync(clientPath('cannon/test')).sort() : []) {
  const results = runFile(file, subject)
  for (const [name, problem] of runFile(file, reference)) {
    if (!settings.only.test(name)) continue
    if (problem) report.skip(name, `fails on cannon-es: ${problem}`)
    else if (EXCLUDED[name]) report.skip(name, EXCLUDED[name])
    else report.record(name, results.get(name))
  }
}
report.finish()
