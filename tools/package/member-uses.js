// Finds where the sources name a member, and judges whether the name could be another there without anybody noticing.
import ts from 'typescript'

/** Calls that turn the keys of their argument into text. */
const READS_KEYS = /^(Object\.(keys|entries|getOwnProperty\w+s)|Reflect\.ownKeys|JSON\.stringify)$/

const isMember = (node) =>
  ts.isClassElement(node) || ts.isTypeElement(node) || ts.isParameterPropertyDeclaration(node, node.parent)

/** A type written in a cast describes somebody else's object. */
const isInCast = (node) => ts.isAsExpression(ts.findAncestor(node.parent, (above) => !ts.isTypeNode(above)))

/**
 * Returns `uses`, each a `{ node, isDefinition, isSafe }` for an identifier that names a member; `parameters`, the
 * identifiers that stand for a parameter property in its constructor; and `spelled`, the names that are or may become
 * text at run time. `isWanted` saves asking the type checker about names that are to stay in any case.
 */
export function findMemberUses(program, files, isWanted) {
  const checker = program.getTypeChecker()
  const found = { uses: [], parameters: [], spelled: new Set() }

  const alternatives = (type) => (type?.isUnion() ? type.types : type ? [type] : [])
  const declarationsIn = (type, name) =>
    alternatives(type).flatMap((each) => checker.getApparentType(each).getProperty(name)?.declarations ?? [])
  const isOurs = (node) =>
    files.includes(node.getSourceFile()) && (isMember(node) || ts.isObjectLiteralExpression(node.parent))
  const areOurs = (declarations) => declarations.length > 0 && declarations.every(isOurs)

  /** The key of an object literal is safe only where one of our types asks for it. Otherwise it may be data. */
  function isAskedFor(node) {
    const declarations = declarationsIn(checker.getContextualType(node.parent.parent), node.text)
    return areOurs(declarations) && declarations.some(isMember)
  }

  function isNewOrOurs({ parent: member, text }) {
    const bases = (member.parent.heritageClauses ?? []).flatMap((clause) => clause.types)
    return bases.flatMap((base) => declarationsIn(checker.getTypeAtLocation(base), text)).every(isOurs)
  }

  function judge(node) {
    const { parent, text } = node
    const use = (isSafe, isDefinition = false) => found.uses.push({ node, isSafe, isDefinition })
    const readFrom = (object) => use(areOurs(declarationsIn(checker.getTypeAtLocation(object), text)))
    if (ts.isPropertyAccessExpression(parent) && parent.name === node) return readFrom(parent.expression)
    if (parent.name === node && ts.isObjectLiteralExpression(parent.parent)) use(isAskedFor(node), true)
    else if (parent.name === node && isMember(parent)) {
      return use(!isInCast(parent) && isNewOrOurs(node), !ts.isTypeElement(parent))
    } else if (ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === node) {
      return parent.dotDotDotToken || readFrom(parent.parent)
    } else if (parent.name === node && ts.isEnumMember(parent)) return use(false)
    if (!ts.findAncestor(node, ts.isConstructorDeclaration)) return
    const isShorthand = ts.isShorthandPropertyAssignment(parent)
    const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(node)
    const declaration = symbol?.valueDeclaration
    const isValue = isShorthand || parent.name !== node
    if (isValue && declaration && ts.isParameter(declaration) && isMember(declaration)) found.parameters.push(node)
  }

  function spellKeysOf(node) {
    for (const type of alternatives(checker.getTypeAtLocation(node))) {
      for (const { name } of type.getProperties()) found.spelled.add(name)
    }
  }

  function visit(node) {
    if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return
    if (ts.isIdentifier(node) && isWanted(node.text)) judge(node)
    else if (ts.isStringLiteralLike(node)) found.spelled.add(node.text)
    else if (ts.isForInStatement(node)) spellKeysOf(node.expression)
    else if (ts.isCallExpression(node) && READS_KEYS.test(node.expression.getText())) spellKeysOf(node.arguments[0])
    ts.forEachChild(node, visit)
  }

  files.forEach(visit)
  return found
}
