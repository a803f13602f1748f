// The parts of Rapier's world that work on its raw sets. Here they hold nothing, and a call names what to use instead.
import { leftOut } from '../checks'

class Placeholder {
  free(): void {}
}

export class CCDSolver extends Placeholder {}

export class BroadPhase extends Placeholder {
  static {
    const names = `castRay castRayAndGetNormal intersectionsWithRay intersectionWithShape projectPoint castShape
      projectPointAndGetFeature intersectionsWithPoint intersectionsWithShape collidersWithAabbIntersectingAabb`
    for (const name of names.split(/\s+/))
      Reflect.set(this.prototype, name, () => leftOut(`BroadPhase.${name}`, `Use world.${name}.`))
  }
}

export class PhysicsPipeline extends Placeholder {
  step(..._arguments: unknown[]): never {
    return leftOut('PhysicsPipeline.step', 'Use world.step.')
  }
}

export class SerializationPipeline extends Placeholder {
  serializeAll(..._arguments: unknown[]): never {
    return leftOut('SerializationPipeline.serializeAll', 'Use world.takeSnapshot.')
  }

  deserializeAll(..._arguments: unknown[]): never {
    return leftOut('SerializationPipeline.deserializeAll', 'Use World.restoreSnapshot.')
  }
}

export class DebugRenderPipeline extends Placeholder {
  render(..._arguments: unknown[]): never {
    return leftOut('DebugRenderPipeline.render', 'Use world.debugRender.')
  }
}
