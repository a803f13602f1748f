// Installs this folder's packages, unless they are already as the lock file says.
import { execSync } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'

const here = new URL('.', import.meta.url)
const lock = readFileSync(new URL('package-lock.json', here), 'utf8')
const stamp = new URL('node_modules/.installed', here)

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lock) {
  execSync('npm ci --no-audit --no-fund', { cwd: here, stdio: 'inherit' })
  writeFileSync(stamp, lock)
}
