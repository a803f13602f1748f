// Phaser 4's own settings for its tests, and one more file of setup, which switches its physics.
import { fileURLToPath } from 'node:url'

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url))

export default {
  root: path('node_modules/phaser4'),
  cacheDir: path('node_modules/.vite'),
  test: {
    include: ['tests/physics/matter-js/**/*.test.js'],
    globals: true,
    environment: 'jsdom',
    setupFiles: ['./tests/setup.js', path('vitest-setup.js')],
    testTimeout: 30_000,
    // Starting jsdom for each file would take most of the time.
    isolate: false,
    maxWorkers: 1,
  },
}
