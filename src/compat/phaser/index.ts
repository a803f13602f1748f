/** @module clatter-physics/phaser */

// Runs Phaser's Matter physics on `/matter`. See docs/phaser.md.
export { useKernelModule } from '../../2d/dimension'
export { install, type PhaserModule } from './install'
