export default {
  resolve: { alias: { '@dimforge/rapier3d-compat': 'clatter-physics/rapier3d' } },
}
