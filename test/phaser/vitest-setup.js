// Phaser's tests use both its built file and its sources, and each of those has a fork of its own.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'

const require = createRequire(process.env.PHASER_PACKAGE)
const { install } = new Function(`${readFileSync(process.env.CLATTER_SCRIPT, 'utf8')}\nreturn ClatterPhaser`)()
const built = require('./dist/phaser.js')
install(built)
install({ VERSION: built.VERSION, Physics: { Matter: { Matter: require('./src/physics/matter-js/CustomMain.js') } } })
