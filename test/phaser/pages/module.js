// A program that imports Phaser from npm, and uses `/matter` beside it. It is bundled for each version.
import Matter from 'clatter-physics/matter'
import { install } from 'clatter-physics/phaser'
import Phaser from 'phaser'
import { startGame } from './game.js'

Object.assign(window, { Phaser, Matter, install, startGame })
