// Builds the mesh that it is given, and transfers its bytes back. A worker does not inherit the loader of TypeScript.
import { parentPort, workerData } from 'node:worker_threads'
import { register } from 'tsx/esm/api'

register()
const { Trimesh } = await import('clatter-physics/3d')
const { vertices, indices, options } = workerData
const bytes = new Trimesh(vertices, indices, options).toBytes()
parentPort.postMessage(bytes, [bytes.buffer])
