import js from '@eslint/js'
import globals from 'globals'
import typescript from 'typescript-eslint'

export default typescript.config(
  { ignores: ['**/dist/', 'src/bridge/generated/', '.cache/', 'docs/api/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: ['error', 'smart'], '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }] },
  },
  // AssemblyScript has 64-bit integers.
  { files: ['kernel/**'], rules: { 'no-loss-of-precision': 'off' } },
  // A class gets the types of the members that `mixIn` gives it from an interface of its own name.
  {
    files: ['src/core/joints/**', 'src/*/constraints/**', 'src/*/character.ts'],
    rules: {
      '@typescript-eslint/no-empty-object-type': ['error', { allowInterfaces: 'with-single-extends' }],
      '@typescript-eslint/no-unsafe-declaration-merging': 'off',
    },
  },
  {
    files: ['**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
)
