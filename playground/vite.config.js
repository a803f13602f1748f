import { defineConfig } from 'vite'
import { ISOLATION } from '../tools/serve.js'

export default defineConfig({
  // Relative addresses, so that the built site works from any folder of any host.
  base: './',
  // The engine is imported by its public names, which tsconfig.json maps to the sources.
  resolve: { tsconfigPaths: true },
  // An isolated page may share memory with threads, and gets a clock that is fine enough to time the phases of a step.
  server: { headers: ISOLATION },
  build: { target: 'es2022', chunkSizeWarningLimit: 1000 },
})
