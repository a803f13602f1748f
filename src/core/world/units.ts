import { BodyEdit } from '../../bridge/generated/layout'
import type { Tables } from '../sync/tables'

/** The value must have been checked. */
export function setUnitsPerMeter(tables: Tables, value: number): void {
  const { settings, bodies } = tables
  if (value === settings.values.unitsPerMeter) return
  settings.set('unitsPerMeter', value)
  // Their default sleep speeds follow the scale.
  for (const core of bodies.list.cores) core.mark(BodyEdit.Properties)
  // So do the tolerances of queries, which apply no edit themselves.
  if (bodies.list.cores.size > 0) tables.flush()
}
