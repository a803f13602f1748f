// The fork's `Engine`: ours, with Phaser's wrapping, attractors and gravity for each body.
import { Engine, type IEngineDefinition } from '../matter/engine/engine'
import { setVariant, type Variant, variantOf } from '../matter/engine/variant'
import { type Fork, type ForkBody, numberedBy } from './fork'
import { heedsGravityScale, shareGravity } from './gravity'
import { heardParts } from './listeners'

const ours = { ...Engine }

function variantFor(fork: Fork): Variant<Engine> {
  const { Composite } = fork
  const heedsScale = heedsGravityScale(fork)
  return {
    Resolver: fork.Resolver,
    Detector: fork.Detector,
    heardParts,
    beforeMove({ world, gravity }) {
      const bodies = Composite.allBodies(world) as ForkBody[]
      // The fork's method sends `compositeModified`.
      if (world.isModified) Composite.setModified(world, false, false, true)
      shareGravity(bodies, gravity, heedsScale)
      fork.Engine.wrap(bodies, Composite.allComposites(world))
      fork.Engine.attractors(bodies)
    },
  }
}

export function engineMethods(fork: Fork): object {
  const variant = variantFor(fork)
  return {
    /** The options are the whole of a game's `physics.matter` settings. */
    create(
      options: Omit<IEngineDefinition, 'gravity'> & { gravity?: IEngineDefinition['gravity'] | false } = {},
    ): Engine {
      const gravity = options.gravity === false ? { x: 0, y: 0, scale: 0 } : (options.gravity ?? {})
      const world = options.world ?? (fork.Composite.create({ label: 'World' }) as Engine['world'])
      const engine = ours.create({ ...options, gravity, world })
      setVariant(engine, variant)
      return engine
    },

    update(engine: Engine, delta?: number): Engine {
      if (variantOf(engine)) return ours.update(engine, delta)
      throw new TypeError('Engine.update: this world is older than install(Phaser). Call that before new Phaser.Game.')
    },

    merge: numberedBy(fork, ours.merge),

    clear: ours.clear,
  }
}
