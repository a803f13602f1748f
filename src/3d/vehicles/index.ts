export { RaycastVehicle, type RaycastVehicleOptions } from './raycast-vehicle'
export { RigidVehicle, type RigidVehicleOptions, type RigidWheelOptions } from './rigid-vehicle'
export { WheelInfo, type WheelInfoOptions, type WheelRaycastResult } from './wheel-info'
