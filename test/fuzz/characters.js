// Making and steering characters. Every action on a body reaches them too.
import assert from 'node:assert/strict'

export function characterActions({ dice, kit, world, bodies, vector, shape, remember, note }) {
  const { C } = kit
  const characters = []
  const settings = {
    walkVelocity: () => vector(dice.pick([3, 3, 40])),
    up: () => (dice.chance(0.5) ? null : vector(1)),
    stepHeight: () => dice.number(0, 1),
    maxSlope: () => dice.number(0, 1.5),
    pushForce: () => dice.number(0, 2000),
  }
  const figure = () => (dice.chance(0.6) ? new C.Capsule(dice.number(0.2, 0.5), dice.number(0.1, 1.2)) : shape())

  function spawnCharacter() {
    const options = { shape: figure(), position: vector(3, -0.5), ...dice.some(settings) }
    const made = remember(characters, remember(bodies, new C.Character(dice.orJunk(options))))
    world.addBody(made)
    return made
  }

  const character = () => dice.pick(characters) ?? spawnCharacter()

  return {
    spawnCharacter,
    walk: () => (character().walkVelocity = settings.walkVelocity()),
    editCharacter: () => dice.edit(character(), { ...settings, shape: figure }),
    steer: () =>
      dice.edit(character()[dice.pick(['walkVelocity', 'up'])], {
        x: () => dice.number(-1, 1),
        y: () => dice.number(-1, 1),
      }),
    jump: () => character().jump(dice.number(0, 8)),
    setShape: () => note(character().setShape(figure())),
    readGround() {
      const { isGrounded, groundBody, groundNormal, world: home } = character()
      assert.ok(isGrounded ? groundBody.world === home : groundBody === null, 'a character stands on a stranger')
      assert.ok(Math.abs(groundNormal.length() - isGrounded) < 1e-2, `a ground with a normal of ${groundNormal}`)
      note(groundBody?.index)
    },
  }
}
