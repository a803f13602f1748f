import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { basename } from 'node:path'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { ROOT } from '../../tools/package/entries.js'
import { createProject, PROGRAMS } from './support.js'

const NOT_SOURCE = ['.git', '.cache', 'node_modules', 'dist', 'generated']

test('the package builds itself when installed from a git URL', () => {
  const repository = createProject()
  cpSync(ROOT, repository.folder, { recursive: true, filter: (path) => !NOT_SOURCE.includes(basename(path)) })
  repository.run('git', 'init', '--quiet')
  repository.run('git', 'add', '.')
  repository.run('git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--quiet', '-m', 'test')

  const project = createProject()
  project.install(`git+${pathToFileURL(repository.folder)}`)
  for (const { code, output } of PROGRAMS) assert.equal(project.node('main.mjs', code), output)
})
