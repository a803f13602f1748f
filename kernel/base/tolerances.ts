// The kernel's tolerances. Caps on iterations and guards against dividing by zero stand beside the code that uses them.
// Lengths are in metres, and are multiplied by the world's `unitsPerMeter`. Numbers that only
// describe matter-js or cannon stand beside their rules.

import { SLIDE_GAP } from './records/codes'

// Contacts

/** A separation this small counts as touching. Without it, resting contacts would flicker on and off. */
export const LINEAR_SLOP: f32 = 0.005

/** A separation this small counts as closed. A path that comes no nearer is a miss, and an open point holds nothing. */
export const CLOSED_SEPARATION: f32 = 0.0005

/** Shapes that overlap by less are only side by side, as on a grid. In `Original.Matter` they have no events and no friction. */
export const MIN_OVERLAP: f32 = 0.00001

/** Shapes this close get a contact ahead of touching, so that they land on the surface and not beneath it. */
export const SPECULATIVE_MARGIN: f32 = 0.02

/** A slope, in radians, that counts as level. Over less, 32-bit coordinates do not tell which way a surface turns. */
export const LEVEL_SLOPE: f32 = 0.002

/** The cosine of about 5°. Flat faces whose normals are this near bear a body together. */
export const NEARLY_PARALLEL: f32 = 0.996

/** A piece of ground that stands higher than its neighbour by less than the slop, and this share of a shape's inner radius, is flush. */
export const FLUSH_SHARE: f32 = 0.1

/** The cosine of about 45°. Normals this near are of one contact. Forces that were handed on beyond that would push askew. */
export const SIMILAR_NORMAL: f32 = 0.7

/** How far shapes with one centre are taken to be off it, in safe travels: enough for a direction, and little beside their size. */
export const NUDGE_SHARE: f32 = 0.1

/** A manifold is reused until the shapes have moved this far relative to each other. */
export const RECYCLE_DISTANCE: f32 = 0.02

/** For small shapes, that distance is at most this share of the inner radius. */
export const RECYCLE_SHARE: f32 = 0.2

/** A contact that can rock is at rest, and is reused, while it drifts less than this. A swing can grow to about so much. */
export const ROCKING_DRIFT: f32 = 0.00001

/** Steps after which a manifold is computed afresh anyway, before rounding errors in its separations add up. */
export const RECYCLE_STEPS: i32 = 256

// Continuous collision

/** A shape that moves less than this share of its inner radius in a step cannot cross anything, and is not cast. */
export const SAFE_TRAVEL_SHARE: f32 = 0.5

/** That safe travel is at least this share of the slop, or a shape with no thickness would be cast at any speed. */
export const MIN_SAFE_TRAVEL_SHARE: f32 = 0.2

/** A body sinks into the ground by the speculative margin at most, or if it is large by this share of its inner radius. */
export const GROUND_DEPTH_SHARE: f32 = 0.02

/** In the first round of casts, bodies within this ratio of masses both stop where they meet, which favours neither. */
export const PEER_MASS_RATIO: f32 = 8

/** Of two such bodies, one that closes this many times more slowly than the other is only being run into, and goes on. */
export const PEER_SPEED_RATIO: f32 = 3

// Broadphase

/** Room that a moving shape has before the broadphase looks at it again. More room means more idle pairs. */
export const BOUNDS_MARGIN: f32 = 0.05

/** For small shapes, that room is at most this share of their size. */
export const BOUNDS_MARGIN_SHARE: f32 = 0.25

/** The enlarged bounds also allow for this many further steps at the present velocity. */
export const BOUNDS_LOOKAHEAD: f32 = 1

// Solver

/** In seconds. `solver.substeps` is the number in a step of this length, and a longer step takes more. */
export const NOMINAL_STEP: f64 = 1.0 / 60

/** In substeps. A step may be too long by this much, so that one which was only rounded up takes no extra substep. */
export const SUBSTEP_ROUNDING: f32 = 0.1

/** A step of more than so many nominal ones takes no more substeps than that, and is softer instead. */
export const MAX_NOMINAL_STEPS: f64 = 8

/**
 * Joints are springs that advance by this phase, in radians, in a substep of a nominal step: 60 Hz at the default
 * settings. Contacts have up to as much, and up to twice that against the ground. At half of it a column of twenty cubes buckles.
 */
export const PHASE_PER_SUBSTEP: f32 = 1.5707964

/** The damping of a stack's sway, over what feeds it: see `stackShare`. At 1 it never stops, and more makes it sag. */
export const SWAY_DAMPING: f32 = 1.25

/** Strains are reckoned for so many substeps at most, the default. Otherwise a higher setting would only undo refinement. */
export const REFERENCE_SUBSTEPS: i32 = 4

/** An island takes more substeps if one of its constraints gives by more than this share of its bodies' size. */
export const STRAIN_TOLERANCE: f32 = 0.005

/** It gives them up again below this strain. Each change of stiffness shakes it a little, so the two lie well apart. */
export const SETTLED_STRAIN: f32 = 0.25 * STRAIN_TOLERANCE

/** The tolerated strain would topple a stack, but not a limb or a wheel. A jointed body's contacts may give so many times more, up to the slop. */
export const JOINTED_STRAIN_FACTOR: f32 = 10

/** A link that is this many times lighter than the heaviest body of its joint group takes a blow without more substeps. */
export const MAX_STRUCK_MASS_RATIO: f32 = 24

/** In radians. Joints that give by more than this contradict each other, and would thrash the harder for being stiff. */
export const MAX_ANGULAR_STRAIN: f32 = 0.05

/**
 * A load counts up to so many times its island's weight: that of a character which is set to 5 m/s against a wall in each
 * step. More is a jam, which stiffer constraints would only make harder.
 */
export const MAX_LOAD_IN_WEIGHTS: f32 = 32

/** An island with this many ends of constraints, times its refinement, puts up with a strain of 1. A pile is not a crane. */
export const REFINEMENT_WORK: f32 = 2000

/** In seconds: how slowly its strain follows. A spring that is stiffened in the middle of a blow gains energy. */
export const STRAIN_MEMORY: f64 = 1

/** In radians: the most that a body which something holds may turn between two doses of gyroscopic torque. */
export const GYROSCOPE_TURN: f32 = 0.2

/** A gyroscope's inertia in the world must hardly change in a step. So two of its moments differ by under this share of their sum. */
export const GYROSCOPE_ASYMMETRY: f32 = 0.1

/** For the same reason its axis swings by under so many radians in a step, and this share of its turn. */
export const GYROSCOPE_SWING: f32 = 0.3

/** Its other moments over that about its axis. A rod is next to no gyroscope, and the least swing changes its response. */
export const GYROSCOPE_SLENDERNESS: f32 = 4

/** A body on the ground hands on 1 / ratio of a heavier one's blow in an iteration. Beyond this, the substeps' own are too few. */
export const BLOW_MASS_RATIO: f32 = 2

/** In m/s. An iteration that changes a speed by this much is a hit, which one pass over its points would turn into a spin. */
export const HIT_SPEED: f32 = 1.5

/** In m/s. A hit is settled once a repeat changes speeds by less. The next iterations take care of the rest. */
export const SETTLED_SPEED: f32 = 0.15

/** A bounce is solved once no speed changes by more than this share of the first change. What is left would become spin. */
export const IMPACT_CONVERGENCE: f32 = 1e-4

/** A joint's row with less than this share of its response left, beside the earlier rows, is only their rounding error. */
export const DEPENDENT_ROW: f32 = 1e-5

/** The slop is cut into so many bands. A point within one of the deepest bears in full, and beyond two not at all. */
export const SUPPORT_BANDS_PER_SLOP: f32 = 4

/** A body whose constraints take less than this share of its weight is in free flight, and keeps to its exact parabola. */
export const FREE_FLIGHT_SHARE: f32 = 0.01

/** Heavily overdamped, so that bodies ease out of an overlap without bouncing. */
export const CONTACT_DAMPING_RATIO: f32 = 10

/** Joints are less damped than contacts, so that they close quickly. */
export const JOINT_DAMPING_RATIO: f32 = 2

/**
 * Greatest speed at which a rigid joint closes an error: in m/s, or in sizes a second for bodies over a metre, or in
 * rad/s. Any faster, and a joint that starts far from closed turns its bodies too far in a substep to be linear.
 */
export const JOINT_CLOSING_SPEED: f32 = 15

/** An arm's square over that of its body's radius of gyration. The end of a bar has 3, and the rim of a ball 2.5. */
export const MAX_ITERATED_LEVERAGE: f32 = 6

/** Of a joint's own response. It only keeps the matrix from being singular: a chain of 10,000 links has 2.5 × 10⁻⁸. */
export const MIN_TREE_COMPLIANCE: f32 = 1e-10

/** The same in a loop. Any less, and the rounding of a flat linkage's axes in space would jam it. */
export const MIN_LOOP_COMPLIANCE: f32 = 1e-6

/** In radians a substep. Joints allow exactly for the arcs of turns up to this, and a faster swing on an arm is slowed. */
export const MAX_CURVATURE_TURN: f32 = 0.7

/** A move may open a joint by this share of its size, or so many radians, before the bodies are put back at once. */
export const DRIFT_TOLERANCE: f32 = 0.001

/** In radians a substep. A loaded link gets the inertia that keeps its swing this slow. From 2 on, the swing would grow. */
export const MAX_GEOMETRIC_PHASE: f32 = 1

/** A substep whose load has made it faster than this is solved again. */
export const UNSTABLE_PHASE: f32 = 1.8

/** That inertia is drawn this much of the way to its mean momentum in each substep. */
export const GEOMETRIC_DAMPING: f32 = 0.4

/** The weight of a substep in a running mean. */
export const MEAN_SHARE: f32 = 0.1

/** The share of an anchor's curvature that is left out while its turn speeds up. With none, joints would gain energy. */
export const CURVATURE_LEFT_OUT: f32 = 0.3

/**
 * A joint's impulse is carried into the next substep, by when its arm has turned. If that alone would turn a body by
 * more than so many radians, the impulse is dropped: it would fling the body further each time, without bound.
 */
export const MAX_CARRIED_TURN: f32 = 0.5

/**
 * A rod's tension over its length is a sideways stiffness that the solver does not see. Beyond this strain it would shake
 * a chain of short rods for ever, so they pull no harder.
 */
export const MAX_ROD_STRAIN: f32 = 0.2

/** Greatest speed, in m/s, at which an overlap is pushed apart. */
export const PUSH_OUT_SPEED: f32 = 3

/** In seconds. The last of an overlap goes by this time constant, as it would under the contacts' own damping. */
export const PUSH_OUT_TIME: f32 = 0.05

/** In m/s, for `FrictionModel.Matter`. A slower slip sticks. A pile's contacts tremble more slowly. */
export const STICKING_SPEED: f32 = 0.06

/** In `Original.Matter`, a body is shoved at most so many times as far as momentum takes it. That lets a player move thrice its mass. */
export const MAX_SHOVE_GAIN: f32 = 3.5

/**
 * In rad/s. In `Original.Matter` a joint in a loop is a spring no stiffer than this, which is twelve times matter-js's own. A bridge
 * that is built taut is meant to sag, and only the stretch of its links lets it.
 */
export const MATTER_LOOP_FREQUENCY: f32 = 750

// Sleep

/** A body whose velocity changes by this share of its sleep speed, in the second half of its wait, is turning back and not at rest. */
export const STEADY_SHARE: f32 = 0.25

/** A write that changes its velocity by this share is a command. Less is a program's own damping, or a tyre's grip. */
export const COMMAND_SHARE: f32 = 0.05

// Characters

/** The separation that a character keeps from what it meets. It is under the slop, so they still count as touching. */
export const SKIN = <f32>SLIDE_GAP

/** A move of less than this share of `CLOSED_SEPARATION` is only rounding error. */
export const NEGLIGIBLE_MOVE_SHARE: f32 = 0.2

/** In radians. A character that leans less is upright, and the axis that would right it is noise. */
export const MIN_LEAN: f32 = 1e-5

/** A stride is at most this share of the shape's inner radius, so that it meets one edge at a time. */
export const STRIDE_SHARE: f32 = 0.5

/** Whatever `maxSlope` is, ground within about 3° of upright is a wall. A level step on it would rise without bound. */
export const MIN_GROUND_COSINE: f32 = 0.05

/** A shape is squeezed out from between two surfaces by at most so many times its depth. Any more, and they are a press. */
export const MAX_SQUEEZE_RATIO: f32 = 10

/** In m/s. A push makes up for a resistance that takes this much from a body in a step. It would fly off that fast if it came free. */
export const MAX_RESISTED_SPEED: f32 = 5

// Geometry. A tie is the difference within which two separations count as equal: see `3d/geometry/pose.ts`.

/** GJK ends when it gains less than this share of the size of its differences. 32-bit floats resolve no less. */
export const GJK_CONVERGENCE: f32 = 3e-7

/** A distance under this share of that size counts as none: its direction would be noise. */
export const GJK_TOUCHING: f32 = 4e-6

/** The cosine of 11°. An axis this near to a face's normal gets that face's whole manifold: the shapes are about to lie flat. */
export const NEARLY_FLAT: f32 = 0.98

/** The cosine of 0.08°. An axis that a search has brought this near to a face's normal is that normal. */
export const SAME_AXIS: f32 = 0.999999

/** The squared cosine of 8°. Segments this near to parallel lie side by side, and need two points to rest on. */
export const PARALLEL_SEGMENTS: f32 = 0.98

/** Edges of boxes with a squared sine below this are parallel. The faces' axes then do their job. */
export const PARALLEL_EDGES: f32 = 1e-5

/** The cosine of 3.6°. Triangles whose normals are this near share a manifold, or a fine mesh would give a box dozens. */
export const SAME_NORMAL_3D: f32 = 0.998

/** The same in 2D, where manifolds are few: the cosine of a quarter of a degree. */
export const SAME_NORMAL_2D: f32 = 0.99999

/** The cosine of 0.8°. Normals this near are of one face. A contact is then on it, and only then are a sphere's faces merged, or it would rock. */
export const SAME_FACE: f32 = 0.9999

/** The sine of an angle that is only rounding error: a chain's vertex that bends less is flat, and two axes are one. */
export const ROUNDING_SINE: f32 = 1e-4

/** The cosine of 89.4°. A face that is turned further from a direction is seen edge on, and covers nothing. */
export const EDGE_ON: f32 = 0.01

/** A later contact point must beat an earlier one by this factor, so that noise does not decide between equals. */
export const POINT_PREFERENCE: f32 = 1.02

/** Faces are widened by this share of a tie, so that corners which lie on their rim stay inside. */
export const FACE_WIDENING: f32 = 0.05

/** The rim of a cylinder that stands on its cap may sink by this share of a tie: see `findSpokes`. */
export const CHORD_DEPTH_SHARE: f32 = 0.02

/** Half of that chord is at least this share of the radius. The lag of its place drives a wobble, and its length damps one. */
export const MIN_HALF_CHORD: f32 = 0.1

// Queries

/** Triangles are widened by this share of their size, so that no ray slips through a seam. */
export const RAY_WIDENING: f32 = 1e-5

/** A ray goes on from a hit by this share of the slop, so that a seam is not hit twice. */
export const RAY_SKIP_SHARE: f32 = 0.02

/** A shape cast ends within this share of the slop. It only ever approaches its target. */
export const CAST_CONVERGENCE: f32 = 0.01

// Range of 32-bit floats

/** A speed, in the world's units, beyond which a body is taken to have blown up. Products with masses stay finite. */
export const DIVERGED_SPEED: f32 = 1e11

/** Likewise for the radians turned in one step, beyond which 32-bit angles mean nothing. */
export const DIVERGED_TURN: f32 = 1e4

/** A greater restitution counts as this, so that its product with an impulse stays finite. */
export const MAX_RESTITUTION: f32 = 1e3

/** Boxes are padded by this share of their coordinates, a few units in the last place, so that rounding cannot shrink them. */
export const BOUNDS_ROUNDING: f32 = 3e-7

/** The rounding error of a separation, as a share of the lengths that it is worked out from. */
export const SEPARATION_ROUNDING: f32 = 4e-7

/** A squared length below this has no direction. */
export const TINY: f32 = 1e-30

/** Stands for infinity wherever the value may be multiplied by zero. */
export const HUGE: f32 = 1e30
