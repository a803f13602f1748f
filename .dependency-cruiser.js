// Imports run one way: pipeline → 2d|3d → base in the kernel, and compat|draw → 2d|3d → core → bridge in the API.
// Type imports count. tools/lint-imports.js applies these rules, and looks for circles too.
const forbid = (name, from, to) => ({ name, severity: 'error', from: { path: from }, to: { path: to } })

export default {
  forbidden: [
    { name: 'resolvable', severity: 'error', from: {}, to: { couldNotResolve: true, pathNot: '^dimension$' } },

    forbid('base-is-the-bottom', '^kernel/base/', '^kernel/(?!base/)|^dimension$'),
    forbid('dimensions-are-below-the-pipeline', '^kernel/[23]d/', '^kernel/pipeline/'),
    forbid('pipeline-has-no-dimension', '^kernel/pipeline/', '^kernel/[23]d/'),
    forbid('kernel-stands-alone', '^kernel/', '^(src|node_modules)/'),

    forbid(
      '2d-never-imports-3d',
      '^(kernel/2d|src/(2d|compat/(matter|phaser)|draw/canvas))/',
      '^(kernel|src)/3d/|kernel-3d',
    ),
    forbid(
      '3d-never-imports-2d',
      '^(kernel/3d|src/(3d|compat/(cannon|rapier3d)|draw/three))/',
      '^(kernel|src)/2d/|kernel-2d',
    ),

    forbid('bridge-is-the-bottom', '^src/bridge/', '^src/(?!bridge/)'),
    forbid('core-has-no-dimension', '^src/core/', '^src/(?!core/|bridge/)|kernel-[23]d'),
    forbid('engines-are-below-the-rest', '^src/[23]d/', '^src/(compat|draw)/'),
    forbid('bridge-is-reached-through-the-engines', '^src/(compat|draw)/', '^src/bridge/'),
    forbid('drop-ins-do-not-draw', '^src/compat/', '^src/draw/'),
    forbid('phaser-is-on-top', '^src/(?!compat/phaser/)', '^src/compat/phaser/'),
    forbid('threads-are-on-top', '^src/(?!threads/)', '^src/threads/'),
    forbid('threads-have-no-dimension', '^src/threads/', '^src/(?!threads/|core/|bridge/)'),
    forbid('drawing-needs-no-drop-in', '^src/draw/', '^src/compat/'),
    forbid('kernel-is-reached-compiled', '^src/', '^kernel/'),
    forbid('no-runtime-dependencies', '^src/(?!draw/three/)', '^node_modules/'),
    forbid('scenes-use-the-public-api', '^scenes/', '^src/(?![23]d/index\\.ts$)'),
  ],
  options: {
    tsPreCompilationDeps: 'specify',
    tsConfig: { fileName: 'tsconfig.json' },
    doNotFollow: { path: 'node_modules' },
  },
}
