import { defineConfig } from 'vite'

export default defineConfig({
  // Relative addresses, so that the built site works from any folder of any host.
  base: './',
  // The engine is imported by its public names, which tsconfig.json maps to the sources.
  resolve: { tsconfigPaths: true },
  // An isolated page gets a clock that is fine enough to time the phases of a step.
  server: { headers: { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' } },
  build: { target: 'es2022', chunkSizeWarningLimit: 1000 },
})
