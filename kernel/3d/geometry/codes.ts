export const enum GeometryKind {
  Round,
}
