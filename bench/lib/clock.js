function cpuClock() {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1000
}

/** The clock that `--clock` chose, in milliseconds. */
export const clockOf = (job) => (job.clock === 'cpu' ? cpuClock : () => performance.now())
