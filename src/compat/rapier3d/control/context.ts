import type { IntegrationParameters } from '../pipeline/parameters'
import type { Simulation } from '../pipeline/simulation'

/** What a controller needs of its world. */
export interface ControlContext {
  readonly simulation: Simulation
  readonly integrationParameters: IntegrationParameters
}
