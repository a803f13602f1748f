// The exports of a kernel for threads. `src/threads/worker/protocol.ts` describes those that it adds.
export * from '../../index'
export { abandonJob, announcedOffsetOf, dismissWorkers, giveUp, help, setWorkers } from './seats'
