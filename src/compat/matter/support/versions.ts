import { Common } from './common'

interface ParsedVersion {
  isRange: boolean
  version: string
  range: string
  operator: string
  major: number
  minor: number
  patch: number
  parts: number[]
  prerelease: string
  /** Orders versions. */
  number: number
}

/** Reads `1.2.3`, `1.2.3-tag`, `*`, or a version after `^`, `~`, `>` or `>=`. */
export function versionParse(range: string): ParsedVersion {
  const found = /^(?<operator>[~^]|>=?)?\s*v?(?<version>\d+\.\d+\.\d+)(?<prerelease>-[\w.+-]+)?$/.exec(range)?.groups
  if (!found && range !== '*') Common.warn(`Plugin.versionParse: ${range} is not a version or a range.`)
  const { operator = '', version, prerelease } = found ?? { operator: range === '*' ? '*' : '' }
  const [major, minor, patch] = version?.split('.').map(Number) ?? [NaN, NaN, NaN]
  const [parts, number] = [[major, minor, patch], (major * 1e4 + minor) * 1e4 + patch]
  return { isRange: operator !== '', version, range, operator, major, minor, patch, parts, prerelease, number }
}

export function versionSatisfies(version: string, range?: string): boolean {
  if (!range || range === '*' || version === '*') return true
  const [has, wants] = [versionParse(version), versionParse(range)]
  const agreesUpTo = (last: number): boolean => wants.parts.every((part, i) => i > last || part === has.parts[i])
  const isRecent = has.number >= wants.number
  switch (wants.operator) {
    case '>':
      return has.number > wants.number
    case '>=':
      return isRecent
    case '~':
      return isRecent && agreesUpTo(1)
    case '^':
      return isRecent && agreesUpTo(wants.major > 0 ? 0 : wants.minor > 0 ? 1 : 2)
    default:
      return version === range
  }
}
