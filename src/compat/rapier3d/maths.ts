// Rapier's vectors and rotations, which are plain records.

export interface Vector {
  x: number
  y: number
  z: number
}

export interface Rotation {
  x: number
  y: number
  z: number
  w: number
}

export class Vector3 implements Vector {
  constructor(
    public x: number,
    public y: number,
    public z: number,
  ) {}
}

export class Quaternion implements Rotation {
  constructor(
    public x: number,
    public y: number,
    public z: number,
    public w: number,
  ) {}
}

/** @internal */
export const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max)

/** @internal A new vector, unless the caller has given one to fill. */
export function vectorOf(x: number, y: number, z: number, target?: Vector): Vector {
  if (!target) return new Vector3(x, y, z)
  target.x = x
  target.y = y
  target.z = z
  return target
}

/** @internal */
export function rotationOf(x: number, y: number, z: number, w: number, target?: Rotation): Rotation {
  if (!target) return new Quaternion(x, y, z, w)
  vectorOf(x, y, z, target)
  target.w = w
  return target
}

/** @internal */
export const copyVector = ({ x, y, z }: Vector, target?: Vector): Vector => vectorOf(x, y, z, target)
/** @internal */
export const copyRotation = ({ x, y, z, w }: Rotation, target?: Rotation): Rotation => rotationOf(x, y, z, w, target)

export class VectorOps {
  static new(x: number, y: number, z: number): Vector {
    return new Vector3(x, y, z)
  }

  static zeros(): Vector {
    return new Vector3(0, 0, 0)
  }

  static copy(out: Vector, input: Vector): void {
    copyVector(input, out)
  }
}

export class RotationOps {
  static identity(): Rotation {
    return new Quaternion(0, 0, 0, 1)
  }

  static copy(out: Rotation, input: Rotation): void {
    copyRotation(input, out)
  }
}

/** A symmetric matrix. Its elements are the upper triangle, row by row. */
export class SdpMatrix3 {
  constructor(public elements: Float32Array) {}

  get m11(): number {
    return this.elements[0]
  }

  get m12(): number {
    return this.elements[1]
  }

  get m21(): number {
    return this.elements[1]
  }

  get m13(): number {
    return this.elements[2]
  }

  get m31(): number {
    return this.elements[2]
  }

  get m22(): number {
    return this.elements[3]
  }

  get m23(): number {
    return this.elements[4]
  }

  get m32(): number {
    return this.elements[4]
  }

  get m33(): number {
    return this.elements[5]
  }
}

/** @internal From nine numbers, row by row. */
export function symmetricOf(tensor: readonly number[], target = new SdpMatrix3(new Float32Array(6))): SdpMatrix3 {
  target.elements.set([0, 1, 2, 4, 5, 8].map((index) => tensor[index]))
  return target
}
