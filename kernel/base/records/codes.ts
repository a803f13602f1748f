// Codes that the kernel and the bridge share. This file is plain TypeScript: the build copies it to the bridge.

export const enum BodyType {
  Dynamic = 1,
  Static = 2,
  Kinematic = 4,
}

export const enum SleepState {
  Awake = 0,
  Sleepy = 1,
  Sleeping = 2,
}

export const enum BodyOption {
  AllowSleep = 1,
  /** The three principal moments differ, so a spinning body feels a gyroscopic torque. */
  Gyroscopic = 2,
}

/** What the API has written to a body's record. */
export const enum BodyEdit {
  /** Position or orientation. */
  Pose = 1,
  /** Velocity, angular velocity, force or torque. */
  Motion = 2,
  /** Mass, inertia, factors, damping, gravity scale, options or sleep limits. */
  Properties = 4,
  Type = 8,
  /** Group, mask or groupIndex. */
  Filter = 16,
  /** Wake the body. */
  Wake = 32,
  /** Put the body to sleep, after the other edits in the same call. */
  Sleep = 64,
  /** The pose has changed by no more than a rounding error. */
  Rounding = 128,
  /** Everything that a new body needs. */
  New = Pose | Motion | Properties | Type | Filter | Wake,
}

export const enum ColliderOption {
  /** Reports contacts and pushes nothing. */
  Sensor = 1,
  /** Not solid to rays that check the collision response. */
  NoResponse = 2,
  /** A concave mesh on a dynamic body is two things: its triangles, which only queries see, */
  QueryOnly = 4,
  /** and its convex pieces, which only collide. */
  Unqueried = 8,
  /** Its material is its shape's, and not its body's. */
  OwnMaterial = 16,
  /** Its contacts have their events even if `World.reportsContacts` is zero. */
  Reported = 32,
  /** These two are only for `listActivePairsWith`. */
  Hooked = 64,
  Weighed = 128,
  /** Three bits for its class, and three for the classes that it has no wish to meet. A pair takes only one side's wish. */
  FirstClass = 256,
  FirstUnwanted = 2048,
}

export const enum GeometryFlag {
  /** A half space: it has no bounds, and `halfExtents` means nothing. */
  Unbounded = 1,
  /** Made of many convex parts, as a mesh or a chain is. */
  Parts = 2,
}

/** What the API has written to the world's record. */
export const enum WorldEdit {
  /** Wakes every body. */
  Gravity = 1,
  /** `unitsPerMeter`. */
  Scale = 2,
  /** `broadphase`, `cellSize` or `sweepAxis`. The kernel tests no such bit, but `worldEdited` must be called. */
  Broadphase = 4,
  /** Any material or contact rule, `original`, `frictionModel` or `frictionGravity`. */
  Materials = 8,
  AllowSleep = 16,
}

export const enum BroadphaseKind {
  Tree,
  SweepAndPrune,
  Grid,
  Naive,
  /** Pairs come from `proposePair`. */
  User,
}

/** How a material asks for its friction or its restitution to be combined with another's. The greater code wins. */
export const enum Combine {
  None,
  Average,
  Min,
  Multiply,
  Max,
}

export const enum FrictionModel {
  Coulomb,
  /** Each point's impulse in a step, along each tangent, is capped at friction × gravity × reduced mass, whatever the load. */
  Cannon,
  /** In 2D. A contact sticks by Coulomb's law, and slides by `2d/matter-friction.ts`. */
  Matter,
}

/** The library whose rules a drop-in's world follows: see `pipeline/originals`. */
export const enum Original {
  None,
  Cannon,
  Matter,
}

/** Why two colliders cannot form a pair. */
export const enum Refusal {
  None,
  SameBody,
  BothStatic,
  BodyFilter,
  ShapeFilter,
  Jointed,
}

export const enum PairFlag {
  Touching = 1,
  Sensor = 2,
  /** The API may set and clear this. It lasts until the shapes part, and keeps the pair from the solver and casts. */
  Vetoed = 4,
  /** Set by the API when it has written the pair's friction, restitution or surface velocity. Lasts as a veto does. */
  Overridden = 8,
  /** The manifold must be computed afresh. */
  Stale = 16,
  /** Found to touch by the narrowphase, which has yet to write the events. */
  WillTouch = 32,
  /** Is soft, creeps, resists rolling, has a nominal load or lies on a conveyor. */
  Extended = 64,
  /** The pair ends once its events are written. */
  Disjoint = 128,
  /** One of the shapes is a half space. */
  Unbounded = 256,
  /** A sensor's pair or a character's, whose shapes met in the last step on a path that was not predicted. */
  Crossed = 512,
  /** A character is pushing the other body in this step, and that keeps up. */
  Yielding = 1024,
  /** A heavy body is about to hit a light one: see `solver/restitution.ts`. */
  Blow = 2048,
  /** With `Original.Matter`, the events follow this flag and not `Touching`: see `originals/overlap-events.ts`. */
  Overlapping = 4096,
  /** It ceased to overlap in the last step. */
  JustParted = 8192,
  /** These three hold only within a solve: see `originals/solve-flags.ts`. */
  Driven = 16384,
  UnderShover = 32768,
  FrictionSpent = 65536,
  /** With `Original.Cannon`: a shape with corners is about to hit the ground, and may bounce whatever its restitution. */
  Tumbling = 131072,
  /** Both bodies are dynamic, and this one has the greater `dominance`. */
  DominantA = 1 << 18,
  DominantB = 1 << 19,
  /** A body hits the ground in this step, maybe at several points at once: see `solver/restitution.ts`. */
  Landing = 1 << 20,
  /** These two are the bridge's own. They tell a veto or an override for one step from a lasting one. */
  VetoedForStep = 1 << 24,
  OverriddenForStep = 1 << 25,
}

export const enum PairSelection {
  /** Every candidate pair of the broadphase. */
  All,
  /** Touching, asleep or not. */
  Touching,
  /** Touching, with a body that is awake. */
  TouchingAwake,
  /** About to be solved: awake, not a sensor, and touching or nearly so. Vetoed pairs are included. */
  Solvable,
}

/** The lists of records by which two worlds agree on which is which. */
export const enum Roster {
  Bodies,
  Colliders,
  Joints,
}

export const enum EventKind {
  /** Two colliders began to touch. `first` and `second` are their ids. */
  Begin,
  End,
  /** `first` is a body's id. */
  Sleepy,
  Sleep,
  Wake,
  /** The body's motion stopped being finite, and it has been brought to rest. */
  BlewUp,
  /** `first` is the id of a joint whose load passed its breaking point. It has been disabled. */
  JointBroke,
}

export const enum JointOption {
  Enabled = 1,
  CollideConnected = 2,
  /** The two anchors are held together. */
  PointConstraint = 4,
}

/** What a joint's row measures. Axes and references are in their own body's frame. */
export const enum RowKind {
  /** Anchor B's offset from anchor A, along `axisA`. */
  Slide,
  /** Anchor B's offset from anchor A, along `axisA` taken as a direction in the world. */
  WorldSlide,
  /** The distance between the anchors. */
  Distance,
  /**
   * The distance from anchor A to `referenceA`, plus the ratio in `axisA.x` times that from anchor B to `referenceB`.
   * Those two are points in the world.
   */
  Pulley,
  /** 3D: `axisA` · `axisB`. If the joint's rows together hold `axisB` in place, that is A's `referenceA`, or its `referenceB`. */
  Align,
  /** 3D: the angle between `axisA` and `axisB`. */
  Swing,
  /** 3D: the part along `referenceA` of the shortest rotation vector that takes `axisA` to `axisB`. */
  Tilt,
  /**
   * 3D: `referenceA` and `referenceB` are the quaternions of two frames. It is the part along `axisA`, a direction in the
   * first frame, of the rotation vector from that to the second. Its rate is taken to be the spin about that direction.
   */
  Turn,
  /**
   * B's turn relative to A. In 2D, the difference of their angles. In 3D, the angle about the axes from `referenceA`
   * to `referenceB` once the swing is taken out, counted on through whole turns from the row's `value`.
   */
  Twist,
  /**
   * The measure of the first row of joint `gearedA`, plus the ratio in `axisA.x` times that of joint `gearedB`. The gear's
   * own bodies must be one of each, and it must have no other row.
   */
  Gear,
  /** Nothing: the four vectors are the Jacobian in the world's frame, as linear A, linear B, angular A, angular B. */
  Raw,
}

export const enum RowMode {
  Off,
  /** Keeps the measure at `target`: rigidly, or as a spring if the row has a stiffness or damping. */
  Hold,
  /** Keeps the measure at `target` or above. May be a spring too. */
  AtLeast,
  AtMost,
  /** Keeps the measure's rate at `target`. A raw row always has this mode. */
  Motor,
  /** A motor with the force stiffness · (target − measure) + damping · (speed − rate), as its `SpringKind` reads that. */
  Servo,
}

/** What a row's stiffness and damping give. */
export const enum SpringKind {
  Force,
  /** An acceleration, whatever the mass that the row moves. They are then ω² and 2ζω. */
  Acceleration,
  /** For a servo: that acceleration, whatever the load too, so that it ends exactly on its target. */
  Path,
  /** For a servo: the force that would give that acceleration if its two bodies were held by nothing else. */
  FreeAcceleration,
}

export const enum QueryMode {
  Closest,
  /** The first hit that is found. Which one that is depends on the shape of the trees, and so on the broadphase. */
  Any,
  /** Every hit, by distance and then by collider id. A ray hits each convex shape once, and each part of a mesh. */
  All,
}

export const enum QueryOption {
  SkipBackfaces = 1,
  /** Leaves out colliders with `ColliderOption.NoResponse`. */
  RespondingOnly = 2,
  SkipSensors = 4,
  /** A ray that starts in a convex shape hits it there. */
  HitFromInside = 8,
  /** A cast that starts in an overlap is stopped only if it goes deeper. */
  SkipLeaving = 16,
}

/** Stand-ins' ids start here: see `pipeline/queries/stand-ins.ts`. */
export const FIRST_STAND_IN = 1 << 29

/** In metres: the gap that a character or a slide keeps. */
export const SLIDE_GAP = 0.004

/** A character's, in metres and newtons. Both are multiplied by the world's `unitsPerMeter`. */
export const DEFAULT_STEP_HEIGHT = 0.4
export const DEFAULT_PUSH_FORCE = 500

/** The caller included. */
export const MAX_THREADS = 64
