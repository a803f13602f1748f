// Every kind of shape, sound and degenerate.

export function shapeMaker({ dice, kit: { C, is3D }, vector }) {
  /** Those whose fields were left with values that they refused. */
  const misshapen = new Set()
  const size = () => dice.number(0.1, 1.2)
  const extents = () => dice.orJunk(is3D ? new C.Vec3(size(), size(), size()) : new C.Vec2(size(), size()))
  const isDegenerate = () => dice.chance(3 * dice.wildness)

  /** Scattered points. Degenerate ones repeat, or lie on or very near a line or a plane. */
  function cloud(least, most) {
    const points = dice.list(isDegenerate() ? 0 : least, most, () => vector(1.5))
    if (!isDegenerate()) return points
    const flatten = dice.pick([0, 1e-12, 1e-7, 1e-4])
    const axes = dice.pick(['x', 'y', 'xy'])
    for (const point of points) for (const axis of axes) if (typeof point?.[axis] === 'number') point[axis] *= flatten
    return [...points, ...points.slice(0, dice.below(3))]
  }

  /** A star, which is usually concave. */
  function outline() {
    const count = 3 + dice.below(9)
    return Array.from({ length: count }, (_, i) => {
      const [radius, angle] = [Number(dice.pick([1, 1, 0.5, 0.8])), (2 * Math.PI * i) / count]
      return new C.Vec2(radius * Math.cos(angle), radius * Math.sin(angle))
    })
  }

  function mesh() {
    const vertices = cloud(4, 9).flatMap((point) => [point?.x, point?.y, point?.z])
    const corner = () => (dice.chance(dice.wildness / 4) ? dice.number(-1, 20) : dice.below(vertices.length / 3))
    const shape = new C.Trimesh(
      dice.orJunk(vertices),
      dice.orJunk(dice.list(1, 12, () => [corner(), corner(), corner()]).flat()),
      dice.orJunk({ concave: dice.flag() }),
    )
    if (!dice.chance(0.3)) return shape
    const bytes = shape.toBytes()
    if (isDegenerate()) bytes[dice.below(bytes.length)] ^= 1 << dice.below(8)
    return C.Trimesh.fromBytes(dice.orJunk(bytes))
  }

  function terrain() {
    const rows = isDegenerate() ? dice.below(3) : 2 + dice.below(4)
    const heights = dice.list(isDegenerate() ? 0 : 2, 5, () =>
      dice.orJunk(dice.list(rows, rows, () => dice.number(0, 1))),
    )
    return new C.Heightfield(dice.orJunk(heights), dice.orJunk({ elementSize: size() }))
  }

  const rounding = () => dice.orJunk(dice.some({ radius: () => dice.number(0, 0.3) }))
  const faces = () => dice.list(0, 6, () => dice.orJunk(dice.list(2, 4, () => dice.below(6))))
  const common = [
    () => new (C.Sphere ?? C.Circle)(size()),
    () => new C.Box(extents()),
    () => new C.Capsule(size(), size()),
  ]
  const solid = [
    () =>
      new C.Cylinder(
        dice.number(0, 1),
        size(),
        size(),
        dice.chance(dice.wildness) ? dice.number(3, 9) : 3 + dice.below(20),
      ),
    () => new C.ConvexPolyhedron(dice.orJunk({ vertices: cloud(4, 14), faces: isDegenerate() ? faces() : undefined })),
    () => new C.SmoothCylinder(dice.pick([0, 0.5, size()]), dice.pick([0.5, size()]), size(), rounding()),
    () => new C.Box(extents(), rounding()),
    () => C.ConvexPolyhedron.fromPoints(dice.orJunk(cloud(4, 14)), rounding()),
    () => new C.Particle(),
    mesh,
    terrain,
  ]
  const flat = [
    () => new C.Polygon(outline(), dice.some({ radius: () => dice.number(0, 0.2) })),
    () => new C.Polygon(dice.orJunk(cloud(3, 4)), dice.orJunk({})),
    () => new C.Chain(dice.orJunk(cloud(2, 8)), dice.orJunk({ closed: dice.flag() })),
    () => new C.Chain(outline(), { closed: true }),
  ]
  const kinds = [...common, ...common, ...(is3D ? solid : flat)]

  /** Edits geometry in place, and usually puts it back if the edit is refused. */
  function reshape(shape) {
    const [owner, field] = dice.pick([
      [shape, 'radius'],
      [shape, 'length'],
      [shape, 'convexRadius'],
      [shape, 'radiusTop'],
      [shape, 'elementSize'],
      [shape?.halfExtents, 'x'],
      [shape?.vertices?.[0], 'y'],
      [shape?.data?.[0], 0],
      [shape?.scale, 'x'],
    ])
    const [before, after] = [owner?.[field], size()]
    if (typeof before !== 'number') return
    owner[field] = after
    try {
      shape.update()
    } catch (error) {
      if (dice.chance(0.7)) owner[field] = before
      else misshapen.add(shape)
      throw error
    }
  }

  return { make: () => (dice.chance(0.03) ? new C.Plane() : dice.pick(kinds)()), reshape, misshapen }
}
