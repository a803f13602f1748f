export * from './maths'
