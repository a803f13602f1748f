import { Common } from './common'
import type { Loose } from './loose'
import { versionParse, versionSatisfies } from './versions'

export interface Plugin {
  name: string
  version: string
  install: (module: Loose) => void
  /** The module that it is meant for, as `name` or `name@range`. */
  for?: string
  /** The plugins to install before it. */
  uses?: (Plugin | string)[]
}

export type Dependency = { name: string; range: string } | { name: string; version: string } | string

/** A registry of plugins, and their installation in order of dependency. */
export const Plugin = {
  _registry: {} as Record<string, Plugin>,

  /** Of two plugins with one name, the later version is kept. */
  register(plugin: Plugin): Plugin {
    if (!Plugin.isPlugin(plugin)) Common.warn(`${Plugin.toString(plugin)} needs a name, a version and install().`)
    const registered = Plugin.resolve(plugin.name)
    const isNewer = !registered || versionParse(plugin.version).number > versionParse(registered.version).number
    if (isNewer) Plugin._registry[plugin.name] = plugin
    if (registered && registered !== plugin) {
      Common.warn(
        `Plugin.register: of two plugins of one name, ${Plugin.toString(isNewer ? plugin : registered)} is kept.`,
      )
    }
    return plugin
  },

  resolve: (dependency: Dependency): Plugin => Plugin._registry[Plugin.dependencyParse(dependency).name],

  toString(plugin: Loose): string {
    if (typeof plugin === 'string') return plugin
    return `${plugin?.name || 'anonymous'}@${plugin?.version || plugin?.range || '0.0.0'}`
  },

  isPlugin: (value: Loose): boolean => !!(value?.name && value.version && value.install),
  isUsed: (module: Loose, name: string): boolean => module.used.includes(name),

  isFor(plugin: Plugin, module: Loose): boolean {
    if (!plugin.for) return true
    const { name, range } = Plugin.dependencyParse(plugin.for)
    return name === module.name && Plugin.versionSatisfies(module.version, range)
  },

  /** Installs these plugins and those in `module.uses`, each once and after its dependencies. */
  use(module: Loose, plugins?: (Plugin | string)[] | Plugin | string): void {
    module.uses = (module.uses ?? []).concat(plugins ?? [])
    module.used ??= []
    if (module.uses.length === 0) return Common.warn(`Plugin.use: ${Plugin.toString(module)} lists no plugins.`)
    for (const name of Common.topologicalSort(Plugin.dependencies(module))) {
      const plugin = Plugin.resolve(name)
      if (!plugin || name === module.name || Plugin.isUsed(module, name)) continue
      const title = Plugin.toString(plugin)
      if (!Plugin.isFor(plugin, module)) Common.warn(`${title} is for ${plugin.for}, not ${Plugin.toString(module)}.`)
      plugin.install?.(module)
      module.used.push(name)
      Common.info(`${title} is installed.`)
    }
  },

  /** For the module and everything that it needs, the names of what each needs directly. */
  dependencies(module: Loose, graph: Record<string, string[]> = {}): Record<string, string[]> {
    const { name } = Plugin.dependencyParse(module)
    if (Object.hasOwn(graph, name)) return graph
    const uses: Loose[] = (Plugin.resolve(module) ?? module).uses ?? []
    graph[name] = uses.map((dependency) => Plugin.dependencyParse(dependency).name)
    for (const dependency of uses) {
      if (Plugin.isPlugin(dependency)) Plugin.register(dependency)
      const plugin = Plugin.resolve(dependency)
      if (!plugin || !Plugin.versionSatisfies(plugin.version, Plugin.dependencyParse(dependency).range)) {
        const found = plugin ? Plugin.toString(plugin) : 'no such plugin'
        Common.warn(`${name} needs ${Plugin.toString(dependency)}, but ${found} is registered.`)
      }
    }
    for (const dependency of uses) Plugin.dependencies(dependency, graph)
    return graph
  },

  dependencyParse(dependency: Dependency): { name: string; range: string } {
    if (typeof dependency !== 'string') {
      const { name, range, version }: Loose = dependency
      return { name, range: range || version }
    }
    const at = dependency.lastIndexOf('@')
    return at > 0
      ? { name: dependency.slice(0, at), range: dependency.slice(at + 1) }
      : { name: dependency, range: '*' }
  },

  versionParse,
  versionSatisfies,
}
