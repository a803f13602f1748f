// The TypeScript compiler, set up as for a strict app behind a bundler.
import ts from 'typescript'

export function compile(roots, options) {
  return ts.createProgram(roots, {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    ...options,
  })
}

/** The errors of a whole program, or of one of its files. */
export function errorsOf(program, source) {
  return ts.getPreEmitDiagnostics(program, source).map(({ file, start, messageText }) => {
    const place = file ? `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line + 1}` : ''
    return { place, text: ts.flattenDiagnosticMessageText(messageText, ' ').slice(0, 400) }
  })
}

export function exportsOf(file, options) {
  const program = compile([file], options)
  const checker = program.getTypeChecker()
  return checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
}
