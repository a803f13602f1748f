// The records whose layout the bridge needs.
import './body'
import './collider'
import './geometry'
import './joint'
import './pair'
import './world'
