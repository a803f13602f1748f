// Every tolerance of the pipeline. Lengths are in metres, and are multiplied by the world's `unitsPerMeter`.

/** A gap this small counts as touching. Without it, resting contacts would flicker on and off. */
export const LINEAR_SLOP: f32 = 0.005

/** Shapes this close get a contact ahead of touching, so that they land on the surface and not beneath it. */
export const SPECULATIVE_MARGIN: f32 = 0.02
