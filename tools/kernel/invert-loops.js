// The compiler tests a loop's condition at the top. V8 then takes the body for code that may never run: it lifts nothing out
// of it, and even moves earlier work into it. So `while (test) body` becomes `if (test) do body while (test)`.

/** `(loop $label (if test (then body (br $label))))` in Binaryen's text, where the indent tells what closes what. */
const LOOP =
  /^( +)\(loop (\S+)\n\1 \(if\n((?:\1 {2}.*\n)+?)\1 {2}\(then\n((?:\1 {3}.*\n)*?)\1 {3}\(br \2\)\n\1 {2}\)\n\1 \)\n\1\)\n/gm

export function invertLoops(text) {
  return text.replace(LOOP, (_loop, _indent, label, test, body) => {
    const inner = invertLoops(body)
    // Any other branch to the top would skip the test.
    if (`${test}${body}`.split(/[\s()]+/).includes(label))
      return `(loop ${label} (if\n${test}(then\n${inner}(br ${label}))))\n`
    return `(if\n${test}(then (loop ${label}\n${inner}(br_if ${label}\n${test}))))\n`
  })
}
