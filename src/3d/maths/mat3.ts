export { Mat3 } from './vec3'
